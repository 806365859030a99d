import * as v from "valibot";
import { PARTS, VIEW_NAMES } from "../../scene/controls.ts";
import { LIMITS, type SceneInput } from "../../scene/scene.ts";
import { checkShape, sceneSchema } from "../../scene/schema.ts";
import { SETTING_KEYS } from "../../scene/settings.ts";
import { type Check, checkSchema } from "./check.ts";
import { type Question, questionSchema } from "./question.ts";
import { LESSON_LIMITS, marksSchema, textSchema as text, titleSchema as title } from "./text-schema.ts";

export interface LessonFit {
  label: string;
  options: NonNullable<SceneInput["options"]>;
}

/** A step as its author writes it. */
export interface StepSource {
  id?: string;
  title: string;
  text: string | string[];
  ask: string;
  /** Empty in a handout. */
  check?: Check;
  question?: Question;
  marks?: number;
  hint?: string;
  explanation?: string;
  fits?: LessonFit[];
  scene?: SceneInput;
  /** Goes over `scene` once the student has made a prediction. */
  reveal?: SceneInput;
  /** Whether the seed comes from the student's id. */
  personal?: boolean;
  /** `false` keeps formulas out of the controls and the Margin view. */
  formulas?: boolean;
}

/** A lesson as its author writes it, and as its file holds it. */
export interface LessonSource {
  version?: 1;
  id?: string;
  title: string;
  credit?: string;
  graded?: boolean;
  /** Whether this is the students' copy of graded homework, without its checks and answers. */
  handout?: boolean;
  scene?: SceneInput;
  steps: StepSource[];
}

const id = v.optional(v.pipe(v.string(), v.nonEmpty("An id cannot be empty"), v.maxLength(120)));
const flag = v.optional(v.boolean());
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
  id,
  title,
  text: v.lazy((input) => (Array.isArray(input) ? paragraphs : text)),
  ask: text,
  check: v.optional(checkSchema),
  question: v.optional(questionSchema),
  marks: v.optional(marksSchema),
  hint: v.optional(text),
  explanation: v.optional(text),
  fits: v.optional(v.pipe(v.array(fit), v.maxLength(LESSON_LIMITS.fits))),
  scene,
  reveal: scene,
  personal: flag,
  formulas: flag,
});
const lessonSchema = v.strictObject({
  version: sceneSchema.entries.version,
  id,
  title,
  credit: v.optional(text),
  graded: flag,
  handout: flag,
  scene,
  // The page of results comes after the last step.
  steps: v.pipe(v.array(step), v.nonEmpty("A lesson needs a step"), v.maxLength(LIMITS.steps - 1)),
});

export const checkLesson = (value: unknown) => checkShape(lessonSchema, value, "lesson") as LessonSource;
