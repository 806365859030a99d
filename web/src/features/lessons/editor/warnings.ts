import type { ControlKey } from "../../../scene/controls.ts";
import { allows, shows } from "../../../scene/permission.ts";
import { type Scene, withOptions } from "../../../scene/scene.ts";
import { SETTING_KEYS, type SettingKey, setting } from "../../../scene/settings.ts";
import { TUNE_GRID } from "../../../scene/tune-grid.ts";
import { type Check, conditionsOf } from "../check.ts";
import { type Lesson, lessonFor, type Step } from "../lesson.ts";
import { judgeTask } from "../marking/mark-sheet.ts";
import { type Train, valuesOf } from "../marking/measuring.ts";
import { rulesOf } from "../step-rules.ts";

/** A personal step is tried with this many made-up ids. */
const TRIED_IDS = 12;

/** The controls that can move a condition, where that is not just any that changes the model. */
const MOVED_BY: Partial<Record<keyof Check, ControlKey[]>> = {
  points: ["points", "data"],
  gamma: ["gamma"],
  degree: ["degree"],
  cost: ["cost"],
  kernel: ["kernel"],
  formula: ["formula", "kernel", "transform"],
  transform: ["transform"],
  hardMargin: ["cost", "type"],
  separable: ["points", "data", "holdout", "kernel", "formula", "transform", "gamma", "degree", "coef0"],
};
const CHANGES_MODEL: ControlKey[] = [
  "points",
  "data",
  "holdout",
  ...SETTING_KEYS.filter((key) => setting(key).option && key !== "probability" && key !== "cross"),
];

function canChange(step: Step, key: ControlKey): boolean {
  const rules = rulesOf(step);
  const applies =
    !SETTING_KEYS.includes(key as SettingKey) || setting(key as SettingKey).applies?.(step.scene);
  const tuned = Object.hasOwn(TUNE_GRID, key) && (rules.view === "tune" || allows(rules, "tune"));
  const given = !rules.locked?.includes(key) && (tuned || rules.fits?.some((fit) => key in fit));
  return Boolean(
    given || (allows(rules, key) && (applies || allows(rules, "kernel") || allows(rules, "type"))),
  );
}

/** For how many of the students that are tried a scene solves the task, and how many are tried. */
async function solvedFor(lesson: Lesson, index: number, sceneOf: (start: Scene) => Scene, train: Train) {
  const alone = { ...lesson, steps: [lesson.steps[index]] };
  const tried = lesson.steps[index].personal ? TRIED_IDS : 1;
  let solved = 0;
  for (let id = 0; id < tried; id++) {
    const [step] = lessonFor(alone, `student ${id}`).steps;
    if ((await judgeTask(lesson, step, sceneOf(step.scene), train)).state === "right") solved++;
  }
  return { solved, among: tried > 1 ? ` for ${solved} of ${tried} ids that were tried` : "" };
}

/** What would spoil a step for its students, though the file is valid. */
export async function warningsOn(lesson: Lesson, index: number, train: Train): Promise<string[]> {
  const step = lesson.steps[index];
  const { check, question, scene } = step;
  const warnings: string[] = [];
  if (check) {
    const { solved, among } = await solvedFor(lesson, index, (start) => start, train);
    if (solved) warnings.push(`The task is solved at the start${among}.`);
    const values = await valuesOf(scene, Object.keys(check), train, check);
    for (const name of Object.keys(check) as (keyof Check)[]) {
      const [{ met, text }] = conditionsOf({ [name]: check[name] }, scene, { ...values, trained: true });
      const movers = MOVED_BY[name] ?? [
        ...CHANGES_MODEL,
        ...(name === "validationErrors" ? ["cross" as const] : []),
      ];
      if (!met && !movers.some((key) => canChange(step, key)))
        warnings.push(`No control of this step can change “${text}”.`);
    }
    if (allows(scene, "data"))
      warnings.push("With the Data menu, a student can solve the task on easier data.");
  }
  if (question?.type === "number") {
    const { answer, tolerance, predict } = question;
    if (typeof answer === "number" && !Number.isInteger(answer) && !tolerance)
      warnings.push(`With no tolerance, only exactly ${answer} is right.`);
    if (
      typeof answer === "string" &&
      !predict &&
      !scene.view &&
      !shows(scene, "readout") &&
      !MOVED_BY[answer]
    )
      warnings.push("Without the results on show, a student cannot read this number.");
  }
  return warnings;
}

/** Whether the playground as it is would solve a step's task, in a sentence. */
export async function trialOf(lesson: Lesson, index: number, present: Scene, train: Train): Promise<string> {
  const step = lesson.steps[index];
  const { state, findings } = await judgeTask(lesson, step, present, train);
  const unmet = findings.flatMap(({ met, text }) => (met ? [] : text)).join("; ");
  if (state !== "right") return `The playground as it is does not solve the task. ${unmet}.`;
  if (!step.personal) return "The playground as it is solves the task.";
  const { among } = await solvedFor(lesson, index, (start) => withOptions(start, present.options), train);
  return `The playground’s settings solve the task${among}.`;
}
