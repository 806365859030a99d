import * as v from "valibot";
import { isUnedited } from "../../scene/datasets.ts";
import { invalid } from "../../scene/invalid.ts";
import { bare } from "../../scene/parts.ts";
import { LIMITS, type Scene, type SceneInput, toJSON } from "../../scene/scene.ts";
import { checkShape, sceneSchema } from "../../scene/schema.ts";
import type { Verdict } from "./check.ts";
import { type Lesson, sceneReader } from "./lesson.ts";

export interface Answer {
  scene: Scene;
  /** Absent until the scene has been trained. It is never saved, so it cannot be handed in. */
  verdict?: Verdict;
}

/** By the step's number, from 1. */
export type Answers = ReadonlyMap<number, Answer>;

export interface AnswerSheet {
  version?: 1;
  /** The lesson's title. */
  lesson: string;
  answers: { step: number; scene: SceneInput }[];
}

const sheetSchema = v.strictObject({
  version: sceneSchema.entries.version,
  lesson: v.string(),
  answers: v.pipe(
    v.array(v.strictObject({ step: v.number(), scene: sceneSchema })),
    v.maxLength(LIMITS.steps),
  ),
});

export const checkSheet = (value: unknown) =>
  checkShape(sheetSchema, value, "sheet of answers") as AnswerSheet;

export function writeAnswers({ title }: Lesson, answers: Answers): AnswerSheet {
  const written = [...answers].map(([step, { scene }]) => {
    const points = isUnedited(scene) ? undefined : scene.points;
    return { step, scene: { ...toJSON(bare(scene)), view: undefined, points } };
  });
  return { version: 1, lesson: title, answers: written.sort((a, b) => a.step - b.step) };
}

export function readAnswers(lesson: Lesson, value: unknown): Answers {
  const sheet = checkSheet(value);
  if (sheet.lesson !== lesson.title) {
    throw invalid(
      `lesson: these answers are for “${sheet.lesson.slice(0, 120)}”, not for “${lesson.title}”.`,
    );
  }
  const read = sceneReader();
  return new Map(
    sheet.answers.map(({ step, scene }, index) => {
      if (!lesson.steps[step - 1]?.check) throw invalid(`answers.${index}.step: step ${step} has no task.`);
      return [step, { scene: read(`answers.${index}.scene`, scene) }];
    }),
  );
}
