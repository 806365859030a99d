// Marking is a function of the lecturer's lesson and one sheet. The student's page, the class's table and the command
// all call it, and it keeps nothing between calls.

import type { Scaling } from "../../../../../wasm/src/types.ts";
import { invalid } from "../../../scene/invalid.ts";
import { allows, forbiddenChanges, shows } from "../../../scene/permission.ts";
import { isFixedScaling, type Scene } from "../../../scene/scene.ts";
import { failureOf } from "../../../state/failure.ts";
import { type Check, conditionsOf, type Finding } from "../check.ts";
import { identityOf } from "../digest.ts";
import { type Lesson, lessonFor, type Step } from "../lesson.ts";
import type { Question } from "../question.ts";
import { isUntouched, rulesOf } from "../step-rules.ts";
import { type Item, itemsOf } from "./items.ts";
import { type Attempt, attemptsOf } from "./matching.ts";
import { modelOf, type Train, valuesOf } from "./measuring.ts";
import { judgeChoice, judgeNumber, type State } from "./reply.ts";
import type { Sheet } from "./sheet.ts";

export interface Verdict {
  state: State;
  findings: Finding[];
  /** The number that a reply was compared with. */
  expected?: number;
}

export interface Mark extends Verdict {
  item: Item;
  attempt: Attempt;
}

/** Absent for an answer that the lecturer must mark. */
export function scoreOf({ state, item }: Mark): number | undefined {
  if (state === "open") return undefined;
  return state === "right" ? item.worth : 0;
}

const plain = (state: State): Verdict => ({ state, findings: [] });
const because = (state: State, text: string): Verdict => ({ state, findings: [{ text, met: false }] });

/** Another release of the engine may have summed a column in another order. */
function isClose(a: Scaling, b: Scaling): boolean {
  const columns = ({ center, scale, target }: Scaling) => [
    ...center.map((middle, at) => [middle, scale[at]]),
    ...(target ? [[target.center, target.scale]] : []),
  ];
  const [own, other] = [columns(a), columns(b)];
  const near = ([middle, spread]: number[], at: number) =>
    Math.abs(middle - other[at][0]) + Math.abs(spread - other[at][1]) <= 1e-9 * spread;
  return own.length === other.length && own.every(near);
}

/** The verdict on a scene that the step's controls cannot lead to, or nothing for one that they can. */
async function trespass(step: Step, scene: Scene, train: Train): Promise<Verdict | undefined> {
  const [rules, start, { scale }] = [rulesOf(step), step.scene, scene.options];
  let changed = forbiddenChanges(rules, start, scene);
  if (changed.includes("scale") && isFixedScaling(scale) && start.options.scale !== false) {
    // An edit to the points writes the first model's scaling into the scene. Where a step starts with no model,
    // version 1 wrote that of a later one, which cannot be told from any other.
    const first = await modelOf(start, train);
    const vouched = first ? isClose(first.scaling, scale) : allows(rules, "points");
    if (vouched) changed = forbiddenChanges(rules, start, scene, scale);
  }
  return changed.length ? because("wrong", `This step allows no change to ${changed[0]}`) : undefined;
}

export async function judgeTask(lesson: Lesson, step: Step, scene: Scene, train: Train): Promise<Verdict> {
  const refused = await trespass(step, scene, train);
  if (refused) return refused;
  const check = step.check as Check;
  // A graded lesson shows no verdict, so a student can judge a margin only by the readout's rounded figure.
  const asShown = Boolean(lesson.graded) && shows(step.scene, "readout");
  const findings = conditionsOf(
    check,
    scene,
    await valuesOf(scene, Object.keys(check), train, check),
    asShown,
  );
  if (findings.every(({ met }) => met)) return { state: "right", findings };
  return { state: isUntouched(step, scene) ? "untried" : "wrong", findings };
}

async function judgeQuestion(step: Step, attempt: Attempt, train: Train): Promise<Verdict> {
  const [question, reply] = [step.question as Question, attempt.reply as string];
  if (question.type === "text") return plain("open");
  if (question.type === "choice") return plain(judgeChoice(question, attempt));
  const { answer, predict } = question;
  const judge = (values: number[]) => ({
    ...plain(judgeNumber(question, reply, values, shows(step.scene, "readout"))),
    expected: values[0],
  });
  if (typeof answer !== "string") return judge([answer as number]);
  // The student may have gone on exploring, so the number may be of the model that they had, or of the one they left.
  const own = [attempt.replyScene, attempt.scene ?? step.scene].filter((scene) => scene !== undefined);
  const values: number[] = [];
  for (const scene of predict ? [step.scene] : own) {
    const refused = await trespass(step, scene, train);
    if (refused) return refused;
    const value = (await valuesOf(scene, [answer], train))[answer];
    if (value !== undefined) values.push(value);
  }
  return values.length ? judge(values) : because("wrong", "The model has no such value");
}

export async function markItem(lesson: Lesson, item: Item, attempt: Attempt, train: Train): Promise<Mark> {
  const step = lesson.steps[item.index];
  let verdict = plain("untried");
  try {
    if (item.kind === "task" && attempt.scene) verdict = await judgeTask(lesson, step, attempt.scene, train);
    if (item.kind === "question" && attempt.reply?.trim())
      verdict = await judgeQuestion(step, attempt, train);
  } catch (error) {
    const { code, message } = failureOf(error);
    if (code === "cancelled") throw error;
    verdict = because("open", `It could not be trained. ${message}`);
  }
  if (attempt.otherEdition && verdict.state !== "right")
    verdict = because("open", "The student’s copy of the lesson set this step differently, or lacked it");
  return { ...verdict, item, attempt };
}

export function requireAnswers({ handout }: Lesson): void {
  if (handout)
    throw invalid("This copy of the lesson is the students’ handout, which holds no answers. Use your own.");
}

/** A mark for each of `itemsOf(lesson)`. It throws an `SvmError` for a sheet that cannot be read as this lesson's. */
export async function markSheet(master: Lesson, sheet: Sheet, train: Train): Promise<Mark[]> {
  requireAnswers(master);
  const { student = "" } = sheet;
  const lesson = lessonFor(master, student);
  const attempts = attemptsOf(lesson, sheet);
  const marks: Mark[] = [];
  for (const item of itemsOf(lesson)) {
    const mark = await markItem(lesson, item, attempts[item.index], train);
    // Sheets with no name would all share one seed.
    const nameless = lesson.steps[item.index].personal && !identityOf(student) && mark.state !== "untried";
    marks.push(nameless ? { ...mark, ...because("wrong", "This step needs the student’s id") } : mark);
  }
  return marks;
}
