import { SvmError } from "../../../../wasm/src/error.ts";
import { invalid } from "../../scene/invalid.ts";
import { resolveScene } from "../../scene/resolve.ts";
import type { Scene, SceneInput } from "../../scene/scene.ts";
import { canonical, digest, identityOf } from "./digest.ts";
import { checkLesson, type LessonSource, type StepSource } from "./lesson-schema.ts";
import { LESSON_LIMITS } from "./text-schema.ts";

export type { LessonFit } from "./lesson-schema.ts";
export { LESSON_LIMITS };

export interface Step extends Omit<StepSource, "scene" | "reveal"> {
  /** Its own, or else its number. */
  id: string;
  text: string[];
  /** What the student works on. */
  scene: Scene;
  /** What is shown until a prediction has been made. */
  before?: Scene;
  /** The two scenes as written, with the lesson's under them. */
  inputs: { scene: SceneInput; before?: SceneInput };
  /** A digest of what the student is given to work with. Mending the text or the check leaves it alone. */
  setup: number;
}

export interface Lesson extends Omit<LessonSource, "scene" | "steps"> {
  /** Its own, or else its title. */
  id: string;
  steps: Step[];
  source: LessonSource;
}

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
export function merged(shared: SceneInput = {}, own: SceneInput = {}): SceneInput {
  const { controls, locked, view } = shared;
  const base = own.dataset || own.points ? { controls, locked, view } : shared;
  return { ...base, ...own, options: { ...shared.options, ...own.options } };
}

/** What the schema cannot see: parts of a step that do not go together, and a check that could never be met. */
function slipIn(step: Step, { reveal }: StepSource, handout = false): string | undefined {
  const { check, question, scene, inputs } = step;
  if (check && !handout && !Object.keys(check).length) return "check: A check needs at least one condition";
  if (question && question.type !== "text" && question.answer === undefined && !handout)
    return "question.answer: this field is missing";
  if (check && question && !question.ask) return "question.ask: beside a check, a question needs its own";
  if (reveal && !question?.predict) return "reveal: it needs a question with “predict”";
  if (question?.hideModel && !question.predict) return "question.hideModel: it needs “predict”";
  if (step.personal && (scene.size === undefined || inputs.scene.points) && !scene.options.cross)
    return "personal: a seed changes only a preset’s points, or the folds of cross-validation";
  const needs = [
    ["validationErrors", "cross", scene.options.cross],
    ["heldOutErrors", "holdout", scene.holdout],
  ] as const;
  for (const [quantity, key, value] of needs) {
    if (value || (scene.controls?.includes(key) ?? true)) continue;
    const must = `the step’s scene must set “${key}”`;
    if (check?.[quantity] !== undefined) return `check.${quantity}: ${must}`;
    if (question?.type === "number" && question.answer === quantity) return `question.answer: ${must}`;
  }
  return undefined;
}

/** With the Data menu, a student could put anyone's points in the place of their own. */
const withoutData = (input: SceneInput): SceneInput => ({
  ...input,
  locked: [...(input.locked ?? []), "data", "seed"],
});

function inputsOf({ scene, reveal, question, personal }: StepSource, shared?: SceneInput): Step["inputs"] {
  const first = merged(shared, scene);
  const last = reveal ? merged(first, reveal) : first;
  return { scene: personal ? withoutData(last) : last, before: question?.predict ? first : undefined };
}

/** The way in for any lesson. It throws an `SvmError` that names the field at fault. */
export function parseLesson(value: unknown): Lesson {
  const source = checkLesson(value);
  const { scene: shared, ...about } = source;
  const read = sceneReader();
  const ids = new Set<string>();
  const steps = source.steps.map((written, index) => {
    const { reveal, check, question, fits, personal = false, id = String(index + 1) } = written;
    if (ids.has(id)) throw invalid(`steps.${index}.id: another step has the id “${id}”.`);
    ids.add(id);
    const inputs = inputsOf(written, shared);
    const before = inputs.before && read(`steps.${index}.scene`, inputs.before);
    const scene = read(`steps.${index}.${reveal ? "reveal" : "scene"}`, inputs.scene);
    const given = [
      { ...inputs.scene, viewport: undefined, private: undefined },
      fits?.map(({ options }) => options),
      personal,
    ];
    const setup = digest(canonical([given, Boolean(check), question?.type]));
    const step = { ...written, id, text: [written.text].flat(), scene, before, inputs, setup };
    const slip = slipIn(step, written, source.handout);
    if (slip) throw invalid(`steps.${index}.${slip}.`);
    return step;
  });
  return { ...about, id: source.id ?? source.title, graded: source.graded || source.handout, steps, source };
}

/** The lesson as one student gets it: each personal step has its seed from their id. */
export function lessonFor(lesson: Lesson, student: string): Lesson {
  const seed = digest(identityOf(student));
  const seeded = (step: Step): Step => ({
    ...step,
    scene: resolveScene({ ...step.inputs.scene, seed }),
    before: step.inputs.before && resolveScene({ ...step.inputs.before, seed }),
  });
  return { ...lesson, steps: lesson.steps.map((step) => (step.personal ? seeded(step) : step)) };
}

/** What students are given. A graded lesson's fields are listed one by one, so that a new one cannot leak. */
export function handoutOf(source: LessonSource): LessonSource {
  if (!source.graded) return source;
  const steps = source.steps.map((step): StepSource => {
    const { id, title, text, ask, check, question, marks, hint, fits, scene, reveal, personal, formulas } =
      step;
    const bare = question && {
      type: question.type,
      ask: question.ask,
      choices: question.type === "choice" ? question.choices : undefined,
      marks: question.marks,
      predict: question.predict,
      hideModel: question.hideModel,
    };
    const hidden = { check: check && {}, question: bare as StepSource["question"] };
    return { id, title, text, ask, ...hidden, marks, hint, fits, scene, reveal, personal, formulas };
  });
  const { version, id, title, credit, scene } = source;
  return JSON.parse(
    JSON.stringify({ version, id, title, credit, graded: true, handout: true, scene, steps }),
  );
}
