import { invalid } from "../../../scene/invalid.ts";
import type { Scene } from "../../../scene/scene.ts";
import { type Lesson, type Step, sceneReader } from "../lesson.ts";
import { type Answer, readScene, type Sheet } from "./sheet.ts";

/** An answer, read for the step that it belongs to. */
export interface Attempt extends Pick<Answer, "reply" | "choices"> {
  scene?: Scene;
  replyScene?: Scene;
  /** Whether the student's copy of the lesson set this step differently, or lacked it. */
  otherEdition?: boolean;
}

export const asksSomething = ({ check, question }: Step) => Boolean(check || question);

/** Ids decide. A title stands in only where one side has no id of its own. */
export function isSameLesson(a: { id?: string; title: string }, b: { id?: string; title: string }): boolean {
  const [first, second] = [a, b].map(({ id, title }) => id ?? title);
  return first === second || (a.title === b.title && (first === a.title || second === b.title));
}

export const isFor = ({ id, lesson: title }: Sheet, lesson: Lesson) => isSameLesson({ id, title }, lesson);

/** A step without an id has its number for one, and the editor keeps that number when it moves the step. */
function byNumber({ steps }: Lesson, answers: Answer[]): (Answer | undefined)[] {
  const numbered = steps.some(({ id }) => /^\d+$/.test(id));
  const numbers = steps.map(({ id }, index) => (numbered ? id : String(index + 1)));
  answers.forEach(({ step }, at) => {
    if (!steps[numbers.indexOf(step)]?.check) throw invalid(`answers.${at}.step: step ${step} has no task.`);
  });
  return numbers.map((number) => answers.find(({ step }) => step === number));
}

/** Steps without ids of their own may have moved since, so for them a title counts before a number. */
function byId({ steps, source }: Lesson, answers: Answer[]): (Answer | undefined)[] {
  const asking = steps.filter(asksSomething);
  const once = (list: { title?: string }[], title: string) =>
    list.filter((each) => each.title === title).length === 1;
  const unmoved = String(asking.map(({ id }) => id)) === String(answers.map(({ step }) => step));
  const rules: ((answer: Answer, step: Step, hasId: boolean) => boolean)[] = [
    (answer, { id }, hasId) => hasId && answer.step === id,
    (answer, { title }) => answer.title === title && once(asking, title) && once(answers, title),
    (answer, { id }) => unmoved && answer.step === id,
  ];
  const found: (Answer | undefined)[] = steps.map(() => undefined);
  for (const rule of rules) {
    steps.forEach((step, index) => {
      const hasId = source.steps[index].id !== undefined;
      if (asksSomething(step))
        found[index] ??= answers.find((answer) => !found.includes(answer) && rule(answer, step, hasId));
    });
  }
  return found;
}

/** Each step's answer on a sheet. It throws an `SvmError` if the sheet is not for this lesson. */
export function answersByStep(lesson: Lesson, sheet: Sheet): (Answer | undefined)[] {
  const { answers } = sheet;
  if (!isFor(sheet, lesson))
    throw invalid(`These answers are for “${sheet.lesson.slice(0, 120)}”, which is another lesson.`);
  const repeated = answers.findIndex(({ step }, at) => answers.findIndex((each) => each.step === step) < at);
  if (repeated >= 0) throw invalid(`answers.${repeated}.step: this step is answered twice.`);
  return sheet.version === 1 ? byNumber(lesson, answers) : byId(lesson, answers);
}

export function attemptOf(step: Step, answer?: Answer, read = sceneReader()): Attempt {
  const [scene, replyScene] = [answer?.scene, answer?.replyScene].map(
    (each) => each && read(`The answer to “${step.title}”`, readScene(each, step.scene)),
  );
  return { scene, replyScene, reply: answer?.reply, choices: answer?.choices };
}

/** What a sheet holds for each of a lesson's steps, all of it checked. */
export function attemptsOf(lesson: Lesson, sheet: Sheet): Attempt[] {
  const read = sceneReader();
  return answersByStep(lesson, sheet).map((answer, index) => {
    const step = lesson.steps[index];
    const differs = !answer || (answer.setup ?? step.setup) !== step.setup;
    return {
      ...attemptOf(step, answer, read),
      otherEdition: sheet.version > 1 && asksSomething(step) && differs,
    };
  });
}
