import { lessonFor, parseLesson } from "../../web/src/features/lessons/lesson.ts";
import { trainerOf } from "../../web/src/features/lessons/marking/mark-files.ts";
import { markSheet } from "../../web/src/features/lessons/marking/mark-sheet.ts";
import { checkSheet, writeScene } from "../../web/src/features/lessons/marking/sheet.ts";
import { svm } from "../wasm/support/library.ts";

export const train = trainerOf(svm);

export const sourceOf = (steps, about = {}) => ({
  title: "Homework",
  ...about,
  steps: steps.map((step, index) => ({ title: `Step ${"ABCDEFGH"[index]}`, text: "", ask: "", ...step })),
});

export const lessonOf = (steps, about = {}) => parseLesson(sourceOf(steps, about));

/** The sheet that a student would hand in, read back from its JSON. `work` has a scene or a reply for each step. */
export function sheetOf(master, work, student = "Ann") {
  const lesson = lessonFor(master, student);
  const answers = lesson.steps.flatMap(({ id, title, setup, check, question, scene: start }, index) => {
    const { reply, scene, replyScene } = work[index] ?? {};
    const scenes = {
      scene: scene && writeScene(scene, start),
      replyScene: replyScene && writeScene(replyScene, start),
    };
    return check || question
      ? [{ step: id, title, setup, reply, choices: question?.choices, ...scenes }]
      : [];
  });
  return checkSheet(
    JSON.parse(JSON.stringify({ version: 2, lesson: lesson.title, id: lesson.id, student, answers })),
  );
}

export const statesOf = async (lesson, sheet) =>
  (await markSheet(lesson, sheet, train)).map(({ state }) => state);

export const rawFile = (name, content) => {
  const bytes =
    content instanceof Uint8Array
      ? content
      : Buffer.from(typeof content === "string" ? content : JSON.stringify(content));
  return { name, size: bytes.length, read: async () => bytes };
};
