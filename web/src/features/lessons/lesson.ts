import temml from "temml";
import * as v from "valibot";
import { SvmError } from "../../../../wasm/src/error.ts";
import { resolveScene } from "../../scene/resolve.ts";
import { LIMITS, type Scene, type SceneInput } from "../../scene/scene.ts";
import { checkShape, invalid, sceneSchema } from "../../scene/schema.ts";
import { PARTS, SETTING_KEYS, VIEW_NAMES } from "../../scene/settings.ts";
import { type Check, checkSchema } from "./check.ts";
import { runsOf } from "./markup.ts";

export const LESSON_LIMITS = { text: 2000, paragraphs: 20, fits: 12, cells: 1_000_000, bytes: 32 * 2 ** 20 };

export interface LessonFit {
  label: string;
  options: NonNullable<SceneInput["options"]>;
}

export interface Step {
  title: string;
  text: string[];
  ask: string;
  check?: Check;
  hint?: string;
  /** Shown once the task is solved. */
  explanation?: string;
  fits?: LessonFit[];
  scene: Scene;
}

export interface Lesson {
  title: string;
  credit?: string;
  steps: Step[];
}

/** A lesson as its author writes it. */
interface LessonInput extends Omit<Lesson, "steps"> {
  scene?: SceneInput;
  steps: (Omit<Step, "scene"> & { scene?: SceneInput })[];
}

/** Macros, and the column count of `alignat`, let a short formula take any amount of time and memory. */
const UNBOUNDED_TEX =
  /\\([egx]?def|(future)?let|(new|renew|provide)command)(?![a-z])|\\begin(?!\s*\{[a-z]+(?<!at)\*?\})/i;

function texFault(text: string): string | undefined {
  for (const [kind, tex] of runsOf(text)) {
    if (kind !== "math" && kind !== "display") continue;
    if (UNBOUNDED_TEX.test(tex))
      return "The formula defines a macro or uses alignat, and a lesson may do neither";
    try {
      temml.__renderToMathMLTree(tex, { displayMode: kind === "display", throwOnError: true, trust: false });
    } catch (error) {
      return `The formula “${tex.slice(0, 40)}” cannot be typeset: ${(error as Error).message.trim()}`;
    }
  }
  // In JSON, \theta, \frac, \beta and \rho begin with a control character.
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it looks for.
  return /[\t\f\x08\r]/.test(text) ? "In JSON, each backslash of a formula is written twice" : undefined;
}

const title = v.pipe(v.string(), v.nonEmpty("A title cannot be empty"), v.maxLength(120));
const text = v.pipe(
  v.string(),
  v.maxLength(LESSON_LIMITS.text),
  v.check(
    (input) => !texFault(input),
    ({ input }) => texFault(input) as string,
  ),
);
const paragraphs = v.pipe(v.array(text), v.maxLength(LESSON_LIMITS.paragraphs));
const controls = v.optional(v.array(v.picklist([...PARTS, ...VIEW_NAMES, ...SETTING_KEYS])));
const scene = v.optional(
  v.strictObject({
    ...sceneSchema.entries,
    view: v.optional(v.picklist(VIEW_NAMES)),
    controls,
    locked: controls,
  }),
);
const fit = v.strictObject({ label: text, options: sceneSchema.entries.options.wrapped });
const step = v.strictObject({
  title,
  text: v.lazy((input) =>
    Array.isArray(input)
      ? paragraphs
      : v.pipe(
          text,
          v.transform((one) => [one]),
        ),
  ),
  ask: text,
  check: v.optional(checkSchema),
  hint: v.optional(text),
  explanation: v.optional(text),
  fits: v.optional(v.pipe(v.array(fit), v.maxLength(LESSON_LIMITS.fits))),
  scene,
});
const lessonSchema = v.strictObject({
  version: sceneSchema.entries.version,
  title,
  credit: v.optional(text),
  scene,
  // The page of results comes after the last step.
  steps: v.pipe(v.array(step), v.nonEmpty("A lesson needs a step"), v.maxLength(LIMITS.steps - 1)),
});

/** Resolves the many scenes of one file, within one limit for them all. A failure names the `field`. */
export function sceneReader(): (field: string, input: SceneInput) => Scene {
  let cells = 0;
  return (field, input) => {
    try {
      const resolved = resolveScene(input);
      cells += resolved.points.length * resolved.columns.length;
      if (cells <= LESSON_LIMITS.cells) return resolved;
      throw new SvmError(
        "too-large",
        `The scenes hold more than ${LESSON_LIMITS.cells.toLocaleString("en")} cells in all.`,
      );
    } catch (error) {
      throw error instanceof SvmError ? new SvmError(error.code, `${field}: ${error.message}`) : error;
    }
  };
}

/** A step's scene goes over the lesson's. One that brings data of its own takes none of the lesson's. */
function merged(shared: SceneInput = {}, own: SceneInput = {}): SceneInput {
  const { controls, locked, view } = shared;
  const base = own.dataset || own.points ? { controls, locked, view } : shared;
  return { ...base, ...own, options: { ...shared.options, ...own.options } };
}

/** A check that the step's scene could never meet is its author's slip. */
function checkReach(field: string, { controls, holdout, options }: Scene, check: Check = {}): void {
  const needs = (condition: keyof Check, key: string, value: number) => {
    if (check[condition] === undefined || value || (controls?.includes(key) ?? true)) return;
    throw invalid(`${field}.check.${condition}: the step’s scene must set “${key}”.`);
  };
  needs("validationErrors", "cross", options.cross);
  needs("heldOutErrors", "holdout", holdout);
}

/** The way in for any lesson. It throws an `SvmError` that names the field at fault. */
export function parseLesson(value: unknown): Lesson {
  const { scene: shared, steps, ...about } = checkShape(lessonSchema, value, "lesson") as LessonInput;
  const read = sceneReader();
  return {
    ...about,
    steps: steps.map((each, index) => {
      const resolved = read(`steps.${index}.scene`, merged(shared, each.scene));
      checkReach(`steps.${index}`, resolved, each.check);
      return { ...each, scene: resolved };
    }),
  };
}
