import { SvmError } from "../../../wasm/src/error.ts";
import { isUnedited } from "./datasets.ts";
import { splitFormulas, withPluses } from "./formulas.ts";
import { invalid } from "./invalid.ts";
import { pack, unpack } from "./pack.ts";
import { BOOKMARK_KEYS, POLICY_KEYS, policyOf } from "./parts.ts";
import { ownGamma, resolveScene } from "./resolve.ts";
import { LIMITS, type Scene, type SceneInput } from "./scene.ts";
import { checkScene } from "./schema.ts";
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
  if (spelling === "formulas" && !text.startsWith("[")) return splitFormulas(text);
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
  if (setting(key).spelling === "formulas") return String(value);
  const plain =
    setting(key).spelling === "names" && (value as string[]).every((name) => /^[^,[]+$/.test(name));
  return plain ? String(value) : JSON.stringify(value);
}

type Keys = [name: string, text: string][];

/** Reads a link's or an element's keys into a checked, but not yet resolved, scene. `points` are unpacked already. */
export function readKeys(keys: Keys, points?: unknown): SceneInput {
  const options: Record<string, unknown> = {};
  const scene: Record<string, unknown> = { options };
  for (const [name, text] of keys) {
    const key = name as SettingKey;
    if (!LINK_KEYS.includes(name)) throw invalid(`There is no setting “${name.slice(0, 40)}”.`);
    if (name === "v") scene.version = Number(text);
    else if (name === "points") scene.points = points;
    else (setting(key).option ? options : scene)[key] = readValue(key, text);
  }
  return checkScene(scene);
}

/** Keys that can change without a different table being meant. */
const adjusts = (key: string) =>
  [...POLICY_KEYS, ...BOOKMARK_KEYS, "view", "holdout", "viewport", "at"].includes(key) ||
  (key !== "type" && Boolean(setting(key as SettingKey)?.option));

/**
 * The scene for some keys, of which `changed` have been set or removed since `running` was opened. Where only
 * settings changed, it keeps its points. Its policy stays, apart from what the keys say.
 */
export async function applyKeys(keys: Keys, changed: string[], running?: Scene): Promise<Scene> {
  const kept = <Part extends object>(part: Part) =>
    Object.fromEntries(Object.entries(part).filter(([key]) => !changed.includes(key)));
  if (!running || !changed.every(adjusts)) {
    const packed = new Map(keys).get("points");
    const input = readKeys(keys, packed === undefined ? undefined : await unpack(packed));
    return resolveScene({ ...kept(policyOf(running ?? {})), ...input });
  }
  const input = readKeys(keys.filter(([key]) => changed.includes(key)));
  const typed = input.options?.formula === undefined ? {} : { kernel: "custom" as const };
  // A scaling that was held for the earlier z means nothing for another, and nor does its default γ.
  const released = changed.includes("transform") && {
    scale: running.options.scale !== false,
    ...(![...changed, ...keys.map(([key]) => key)].includes("gamma") && { gamma: ownGamma(running) }),
  };
  return resolveScene({
    ...kept(running),
    ...input,
    options: { ...kept(running.options), ...typed, ...released, ...input.options },
  });
}

/**
 * The scene in the part of an address after `#`. A link to a lesson alone keeps the `running` scene behind it. A
 * link that names no data goes over the scene that is `builtIn` to a downloaded playground.
 */
export async function readLink(fragment: string, running?: Scene, builtIn?: Scene): Promise<Scene> {
  const keys = [...new URLSearchParams(fragment.replace(/^#/, ""))].map(([key, text]): Keys[0] => [
    key,
    key === "formula" || key === "transform" ? withPluses(text) : text,
  ]);
  const names = keys.map(([key]) => key);
  // A large preset takes a while to generate, and that need not lengthen the task that starts the page.
  if (keys.length) await new Promise((resolve) => setTimeout(resolve));
  const lessonAlone = keys.length > 0 && names.every((key) => BOOKMARK_KEYS.includes(key));
  if (running && lessonAlone) return applyKeys(keys, BOOKMARK_KEYS, running);
  return applyKeys(keys, names, names.every(adjusts) ? builtIn : undefined);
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
  "components",
  "axes",
];

/** The keys that give a scene back: only those that differ from what a reader would assume. */
export async function writeKeys(scene: Scene): Promise<[string, string][]> {
  const { dataset, size, noise, seed, points, columns, target, predictors, components, axes, options } =
    scene;
  const stated = { dataset, size, noise, seed, points, columns, target, predictors, components, axes };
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

  // A formula changes the default kernel, and a transform the default γ.
  if (options.formula !== undefined) needed.add("kernel");
  if (options.transform) needed.add("gamma");
  const assumed = resolveScene(input);
  const keys = SETTING_KEYS.flatMap((key): [string, string][] => {
    const text = key === "private" ? undefined : spell(scene, key);
    return text !== undefined && (needed.has(key) || text !== spell(assumed, key)) ? [[key, text]] : [];
  });
  return isUnedited(scene) ? keys : [...keys, ["points", pack(points)]];
}

function tryResolve(input: SceneInput): Scene | undefined {
  try {
    return resolveScene(input);
  } catch {
    return undefined;
  }
}

const joined = (keys: Keys) => String(new URLSearchParams(keys)).replaceAll("%2C", ",");

/** The part of an address after `#`. It throws `too-large` for a scene that no address can hold. */
export async function writeLink(scene: Scene): Promise<string> {
  const tooLarge = new SvmError("too-large", "This scene is too large for a link.");
  if (scene.points.length * scene.columns.length > LIMITS.linkCells) throw tooLarge;
  const link = joined(await writeKeys(scene));
  if (link.length > MAX_LINK_LENGTH) throw tooLarge;
  return link;
}

/** The address of work that the tab keeps under `id`. It tells nothing of the table, not even a column's name. */
export function writeWithheldLink(scene: Scene, id: string): string {
  const keys = (["lesson", "step", ...POLICY_KEYS] as const).flatMap((key): Keys => {
    const text = scene[key] === undefined ? "" : writeValue(key, scene[key]);
    return text && text.length < MAX_LINK_LENGTH / 2 ? [[key, text]] : [];
  });
  return joined([["kept", id], ...keys]);
}
