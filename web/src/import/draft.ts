import { resolveScene } from "../scene/resolve.ts";
import {
  type Condition,
  LIMITS,
  presentationOf,
  type Scene,
  type SceneInput,
  type Task,
  taskOf,
} from "../scene/scene.ts";
import { featuresOf, type Table } from "../scene/table.ts";
import { type ColumnSummary, mergeLabels, summarise } from "./summary.ts";

/** A table, and the choices that will make a scene of it. */
export interface Draft {
  table: Table;
  summaries: ColumnSummary[];
  task: Task;
  target: string | null;
  predictors: readonly string[];
  subset: readonly Condition[];
  /** The columns whose similar labels are to be merged. */
  merged: readonly string[];
  /** The scene whose choices are being changed, which keeps its other settings. */
  base?: Scene;
}

const TYPES = {
  classify: "C-classification",
  curve: "eps-regression",
  outliers: "one-classification",
} as const;

/** A column of whole numbers with no more values than this is taken for codes of classes. */
const MOST_CODES = 10;
/** Text with more values than this is taken for names, which would each become a column of their own. */
const MOST_LEVELS = 30;
const TARGET_NAME = /^(class|label|target|outcome|response)$/i;
const ROW_NAME = /^(id|index|row|no\.?|nr\.?|#)$/i;

export function canBeTarget({ numeric, values }: ColumnSummary, task: Task): boolean {
  return task === "curve" ? numeric : values.length <= LIMITS.classes;
}

function looksLikeClasses({ numeric, values, missing }: ColumnSummary, rows: number): boolean {
  const few = numeric
    ? values.length <= MOST_CODES && values.every(Number.isInteger)
    : values.length <= LIMITS.classes;
  return few && values.length > 1 && (values.length < rows - missing || values.length === 2);
}

function looksLikePredictor({ name, numeric, values, missing }: ColumnSummary, rows: number): boolean {
  if (!values.length || ROW_NAME.test(name)) return false;
  return numeric || (values.length <= MOST_LEVELS && values.length < rows - missing);
}

/** The playground's own CSV ends in columns that come from a model, and would give its target away. */
function withoutResults(summaries: ColumnSummary[]): ColumnSummary[] {
  const first = summaries.findLastIndex(({ name }) => /^predicted(\.\d+)?$/.test(name));
  return first > 0 && /^f\b/.test(summaries[first + 1]?.name ?? "") ? summaries.slice(0, first) : summaries;
}

/** A first guess at what a new table is for. */
export function draftOfTable(table: Table, summaries = summarise(table)): Draft {
  const rows = table.points.length;
  const own = withoutResults(summaries);
  const labels = own.filter((column) => looksLikeClasses(column, rows));
  const classes =
    labels.find(({ name }) => TARGET_NAME.test(name)) ??
    labels.findLast((column) => !column.numeric || column === own.at(-1));
  const target = own.length > 1 ? (classes ?? own.findLast(({ numeric }) => numeric)) : undefined;
  return {
    table,
    summaries,
    task: target ? (classes ? "classify" : "curve") : "outliers",
    target: target?.name ?? null,
    predictors: own
      .filter((column) => column !== target && looksLikePredictor(column, rows))
      .map(({ name }) => name),
    subset: [],
    merged: [],
  };
}

export function draftOfScene(scene: Scene): Draft {
  const { predictors, subset, options } = scene;
  const task = taskOf(options.type);
  const target = task === "outliers" ? null : scene.target;
  return {
    table: scene,
    summaries: summarise(scene),
    task,
    target,
    predictors,
    subset,
    merged: [],
    base: scene,
  };
}

/** The old target becomes a predictor, as in R's `y ~ .`. The task follows the kind of column. */
export function withTarget(draft: Draft, target: string): Draft {
  const column = draft.summaries.find(({ name }) => name === target) as ColumnSummary;
  const rows = draft.table.points.length;
  const predictors = draft.summaries
    .filter((other) =>
      other.name === draft.target ? looksLikePredictor(other, rows) : draft.predictors.includes(other.name),
    )
    .map(({ name }) => name)
    .filter((name) => name !== target);
  const task = column.numeric && !looksLikeClasses(column, rows) ? "curve" : "classify";
  return { ...draft, target, predictors, task };
}

export function withTask(draft: Draft, task: Task): Draft {
  if (task === "outliers") return { ...draft, task, target: null };
  const rows = draft.table.points.length;
  const fit = draft.summaries.filter((column) => canBeTarget(column, task));
  if (fit.some(({ name }) => name === draft.target)) return { ...draft, task };
  const likely = fit.findLast((column) => looksLikeClasses(column, rows) === (task === "classify"));
  const target = likely ?? fit.at(-1);
  return { ...(target ? withTarget(draft, target.name) : draft), task };
}

/** The settings of `base` that still mean something under the draft's choices. */
function carried({ task, target, merged }: Draft, base: Scene): SceneInput {
  const { gamma, cost, scale, classWeights, type } = base.options;
  const sameTask = taskOf(type) === task;
  const sameClasses = sameTask && target === base.target && !merged.includes(target as string);
  const { viewport, at, classes, ...rest } = base;
  return {
    ...rest,
    classes: sameClasses ? classes : undefined,
    options: {
      ...base.options,
      type: sameTask ? type : TYPES[task],
      gamma: gamma === 1 / featuresOf(base, base.predictors).length ? undefined : gamma,
      cost: sameTask || cost < Infinity ? cost : 1,
      scale: scale !== false,
      classWeights: sameClasses ? classWeights : undefined,
    },
  };
}

/** It throws an `SvmError` where the choices make no scene. `shown` is the scene now on screen. */
export function sceneOfDraft(draft: Draft, shown: Scene): Scene {
  const { table, summaries, task, target, predictors, subset, merged, base } = draft;
  return resolveScene({
    ...(base ? carried(draft, base) : { options: { type: TYPES[task], scale: true } }),
    ...presentationOf(shown),
    columns: table.columns,
    points: mergeLabels(table.points, summaries, merged),
    target,
    predictors,
    subset: subset.map((condition) => withSpellings(condition, draft)),
  });
}

/** Choosing one spelling of a merged label chooses them all. */
function withSpellings(condition: Condition, { summaries, merged }: Draft): Condition {
  const { column, values } = condition;
  const summary = summaries.find(({ name }) => name === column);
  if (!values || !summary) return condition;
  const rows = mergeLabels(
    values.map((value) => [value]),
    [summary],
    merged,
  );
  return { ...condition, values: [...new Set(rows.flat())] as Condition["values"] };
}
