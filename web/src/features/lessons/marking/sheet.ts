import * as v from "valibot";
import { isUnedited } from "../../../scene/datasets.ts";
import { bare } from "../../../scene/parts.ts";
import { same } from "../../../scene/same.ts";
import { LIMITS, type Scene, type SceneInput, toJSON } from "../../../scene/scene.ts";
import { checkShape, sceneSchema } from "../../../scene/schema.ts";
import { LESSON_LIMITS } from "../text-schema.ts";

export const SHEET_LIMITS = { student: 120, reply: 10_000 };

/** The points are `"given"` where they are still the step's own. */
export type SheetScene = Omit<SceneInput, "points"> & { points?: SceneInput["points"] | "given" };

/** What a student did in one step. Every step that asks for something has one, so that a sheet shows its edition. */
export interface Answer {
  /** The step's id, title and setup, as the student had them. */
  step: string;
  title?: string;
  setup?: number;
  scene?: SheetScene;
  /** As it was typed, or the text of the choice. */
  reply?: string;
  /** The choices that were offered. */
  choices?: string[];
  /** The scene on screen when a number was given. */
  replyScene?: SheetScene;
}

/** One student's answers to one lesson. It holds no marks. */
export interface Sheet {
  version: 1 | 2;
  /** The lesson's title. */
  lesson: string;
  /** The lesson's id, which version 1 lacks. */
  id?: string;
  student?: string;
  answers: Answer[];
  /** The lesson's name or its packed handout, for taking the work up again. Marking never reads it. */
  handout?: string;
}

const answersOf = (answer: v.GenericSchema) => v.pipe(v.array(answer), v.maxLength(LIMITS.steps));

const first = v.strictObject({
  version: v.optional(v.literal(1, "These answers were saved by a newer playground"), 1),
  lesson: v.string(),
  answers: answersOf(v.strictObject({ step: v.pipe(v.number(), v.transform(String)), scene: sceneSchema })),
});

const givenPoints = v.strictObject({ ...sceneSchema.entries, points: v.literal("given") });
const scene = v.optional(
  v.lazy((input) => ((input as SheetScene | null)?.points === "given" ? givenPoints : sceneSchema)),
);
const second = v.strictObject({
  version: v.literal(2),
  lesson: v.string(),
  id: v.string(),
  student: v.optional(v.pipe(v.string(), v.maxLength(SHEET_LIMITS.student))),
  answers: answersOf(
    v.strictObject({
      step: v.string(),
      title: v.optional(v.string()),
      setup: v.optional(v.number()),
      scene,
      reply: v.optional(v.pipe(v.string(), v.maxLength(SHEET_LIMITS.reply))),
      choices: v.optional(v.pipe(v.array(v.string()), v.maxLength(LESSON_LIMITS.choices))),
      replyScene: scene,
    }),
  ),
  handout: v.optional(v.string()),
});

export const checkSheet = (value: unknown) =>
  checkShape((value as Sheet | null)?.version === 2 ? second : first, value, "sheet of answers") as Sheet;

export const isTried = (answer?: Answer) => Boolean(answer?.scene || answer?.reply?.trim());

/** A student's scene as a sheet holds it, for a step that began at `start`. */
export function writeScene(scene: Scene, start: Scene): SheetScene {
  const points = isUnedited(scene) ? undefined : same(scene.points, start.points) ? "given" : scene.points;
  return { ...toJSON(bare(scene)), view: undefined, points };
}

/** How a scene is shown is the step's to say, whatever a sheet holds. */
export function readScene({ points, ...rest }: SheetScene, start: Scene): SceneInput {
  return {
    ...(bare(rest as Scene) as SceneInput),
    view: undefined,
    points: points === "given" ? start.points : points,
  };
}
