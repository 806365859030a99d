import { SvmError } from "../../../wasm/src/error.ts";
import { datasetScene } from "./datasets.ts";
import { pack, unpack } from "./pack.ts";
import { resolveScene } from "./resolve.ts";
import { LIMITS, presentationOf, type Row, type Scene, type SceneInput } from "./scene.ts";
import { checkScene, invalid } from "./schema.ts";
import { SETTING_KEYS, type SettingKey, setting, settingOf } from "./settings.ts";

export const LINK_KEYS = ["v", ...SETTING_KEYS, "points"];

/** Chromium stops at 2 MB for a whole address. */
export const MAX_LINK_LENGTH = 1_000_000;

/** An attribute with no value is on, as HTML's own are. */
const FLAGS = new Map([
  ["", true],
  ["1", true],
  ["true", true],
  ["0", false],
  ["false", false],
]);

function readValue(key: SettingKey, text: string): unknown {
  const { spelling } = setting(key);
  if (spelling === "text") return key === "target" && text === "" ? null : text;
  if (spelling === "flag") return FLAGS.get(text) ?? text;
  if (spelling === "names" && !text.startsWith("[")) return text ? text.split(",") : [];
  // People type .5 and 1e+3, and an address turns the + into a space.
  const number = Number(text.replace(/e /i, "e+"));
  if (text.trim() && !Number.isNaN(number)) return number;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function writeValue(key: SettingKey, value: unknown): string {
  if (value === null) return "";
  if (setting(key).spelling === "flag") return value ? "1" : "0";
  if (typeof value !== "object") return String(value);
  const plain =
    setting(key).spelling === "names" && (value as string[]).every((name) => /^[^,[]+$/.test(name));
  return plain ? String(value) : JSON.stringify(value);
}

/** Reads a link's or an element's keys into a checked, but not yet resolved, scene. */
export async function readKeys(keys: Iterable<[string, string]>): Promise<SceneInput> {
  const options: Record<string, unknown> = {};
  const scene: Record<string, unknown> = { options };
  for (const [name, text] of keys) {
    const key = name as SettingKey;
    if (!LINK_KEYS.includes(name)) throw invalid(`There is no setting “${name.slice(0, 40)}”.`);
    if (name === "v") scene.version = Number(text);
    else if (name === "points") scene.points = await unpack(text);
    else (setting(key).option ? options : scene)[key] = readValue(key, text);
  }
  return checkScene(scene);
}

const LESSON_KEYS = ["lesson", "step", "answers"];

/** Keys that can change without a different table being meant. */
const adjusts = (key: string) =>
  [...Object.keys(presentationOf({})), "holdout", "viewport", "at"].includes(key) ||
  (key !== "type" && Boolean(setting(key as SettingKey)?.option));

/** The scene for an element's attributes. Where only its settings changed, a running scene keeps its points. */
export async function applyKeys(
  keys: [string, string][],
  changed: string[],
  running?: Scene,
): Promise<Scene> {
  if (!running || !changed.every(adjusts)) return resolveScene(await readKeys(keys));
  const kept = <Part extends object>(part: Part) =>
    Object.fromEntries(Object.entries(part).filter(([key]) => !changed.includes(key)));
  const input = await readKeys(keys.filter(([key]) => changed.includes(key)));
  return resolveScene({
    ...kept(running),
    ...input,
    options: { ...kept(running.options), ...input.options },
  });
}

/** The scene in the part of an address after `#`. A link to a lesson alone keeps a running scene behind it. */
export async function readLink(fragment: string, running?: Scene): Promise<Scene> {
  const keys = [...new URLSearchParams(fragment.replace(/^#/, ""))];
  const lessonAlone = keys.length > 0 && keys.every(([key]) => LESSON_KEYS.includes(key));
  // A large preset takes a while to generate, and that need not lengthen the task that starts the page.
  if (keys.length) await new Promise((resolve) => setTimeout(resolve));
  return applyKeys(keys, LESSON_KEYS, lessonAlone ? running : undefined);
}

function samePoints(a: readonly Row[], b: readonly Row[] = []): boolean {
  const sameRow = (row: Row, other: Row) =>
    row.length === other.length && row.every((cell, column) => cell === other[column]);
  return a.length === b.length && a.every((row, index) => sameRow(row, b[index]));
}

/** Whether a scene's points are still those of its preset or data set. */
export function isUnedited(scene: Scene): boolean {
  const { dataset, size, noise, seed } = scene;
  return (
    dataset !== undefined && samePoints(scene.points, datasetScene(dataset, { size, noise, seed }).points)
  );
}

/** Each of these changes the defaults of the keys after it. */
const DECIDING_KEYS: SettingKey[] = [
  "size",
  "noise",
  "seed",
  "columns",
  "type",
  "target",
  "predictors",
  "axes",
];

/** The keys that give a scene back: only those that differ from what a reader would assume. */
export async function writeKeys(scene: Scene): Promise<[string, string][]> {
  const { dataset, size, noise, seed, points, columns, target, predictors, axes, options } = scene;
  const stated = { dataset, size, noise, seed, points, columns, target, predictors, axes };
  const input: Record<string, unknown> = { ...stated, options: { type: options.type } };
  const spell = (from: Scene, key: SettingKey) => {
    const value = settingOf(from, key);
    return value === undefined ? undefined : writeValue(key, value);
  };

  const needed = new Set<SettingKey>(dataset === undefined ? [] : ["dataset"]);
  for (const key of DECIDING_KEYS) {
    const field = key === "type" ? "options" : key;
    const without = tryResolve({ ...input, viewport: scene.viewport, [field]: undefined });
    if (without && DECIDING_KEYS.every((other) => spell(without, other) === spell(scene, other))) {
      input[field] = undefined;
    } else needed.add(key);
  }

  const assumed = resolveScene(input);
  const keys = SETTING_KEYS.flatMap((key): [string, string][] => {
    const text = spell(scene, key);
    return text !== undefined && (needed.has(key) || text !== spell(assumed, key)) ? [[key, text]] : [];
  });
  return isUnedited(scene) ? keys : [...keys, ["points", await pack(points)]];
}

function tryResolve(input: SceneInput): Scene | undefined {
  try {
    return resolveScene(input);
  } catch {
    return undefined;
  }
}

/** The part of an address after `#`. It throws `too-large` for a scene that no address can hold. */
export async function writeLink(scene: Scene): Promise<string> {
  const tooLarge = new SvmError("too-large", "This scene is too large for a link.");
  if (scene.points.length * scene.columns.length > LIMITS.linkCells) throw tooLarge;
  const link = String(new URLSearchParams(await writeKeys(scene))).replaceAll("%2C", ",");
  if (link.length > MAX_LINK_LENGTH) throw tooLarge;
  return link;
}
