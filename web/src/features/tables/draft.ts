import type { Label } from "../../../../wasm/src/types.ts";
import type { Grouping } from "../../scene/recode.ts";
import { type Cell, type Condition, LIMITS, type Scene, type Task } from "../../scene/scene.ts";
import type { Table } from "../../scene/table.ts";
import { reasonToLeaveOut } from "./column-defaults.ts";
import { type ColumnSummary, summarise } from "./summary.ts";
import type { TestSet } from "./test-set.ts";

/** A table, and the choices that will make a scene of it. */
export interface Draft {
  table: Table;
  summaries: ColumnSummary[];
  task: Task;
  target: string | null;
  /** How the target is made into two classes. */
  grouping?: { one: Label } | { above: number | "median" };
  predictors: readonly string[];
  subset: readonly Condition[];
  /** The columns whose similar labels are to be merged. */
  merged: readonly string[];
  scale: boolean;
  test: TestSet;
  /** The scene whose choices are being changed, which keeps its other settings. */
  base?: Scene;
  /** That scene's own choices. */
  initial?: Draft;
  /** The step that made that scene's classes, and the class that each row has there. */
  grouped?: { step: Grouping; classes: Cell[] };
}

/** A column of whole numbers with no more values than this is taken for codes of classes. */
const MOST_CODES = 10;
/** Text with more values than this is taken for names, which would each become a column of their own. */
const MOST_LEVELS = 30;
const TARGET_NAME = /^(class|label|target|outcome|response)$/i;

export function canBeTarget({ numeric, values }: ColumnSummary, task: Task): boolean {
  return task === "curve" ? numeric : values.length <= LIMITS.classes;
}

function looksLikeClasses({ numeric, values, missing }: ColumnSummary, rows: number): boolean {
  const few = numeric
    ? values.length <= MOST_CODES && values.every(Number.isInteger)
    : values.length <= LIMITS.classes;
  return few && values.length > 1 && (values.length < rows - missing || values.length === 2);
}

function looksLikePredictor({ numeric, values, missing }: ColumnSummary, rows: number): boolean {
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
  const own = withoutResults(summaries).filter(
    (column) => TARGET_NAME.test(column.name) || !reasonToLeaveOut(column, rows, summaries.length),
  );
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
    scale: true,
    test: { kind: "none" },
  };
}

/** The old target becomes a predictor, as in R's `y ~ .`. The task follows the kind of column. */
export function withTarget(draft: Draft, target: string): Draft {
  const column = draft.summaries.find(({ name }) => name === target) as ColumnSummary;
  const rows = draft.table.points.length;
  const chosen = new Set(draft.predictors);
  const predictors = draft.summaries
    .filter((other) =>
      other.name === draft.target
        ? looksLikePredictor(other, rows) && !reasonToLeaveOut(other, rows, draft.summaries.length)
        : chosen.has(other.name),
    )
    .map(({ name }) => name)
    .filter((name) => name !== target);
  const task = column.numeric && !looksLikeClasses(column, rows) ? "curve" : "classify";
  return { ...draft, target, predictors, task, grouping: undefined };
}

export function withTask(draft: Draft, task: Task): Draft {
  if (task === "outliers") return { ...draft, task, target: null, grouping: undefined };
  const current = draft.summaries.find(({ name }) => name === draft.target);
  // A measurement is classified as the textbook does it, by whether it is above its median.
  const isMeasured =
    current?.numeric && !(canBeTarget(current, "classify") && current.values.every(Number.isInteger));
  if (task === "classify" && isMeasured) return { ...draft, task, grouping: { above: "median" } };
  const rows = draft.table.points.length;
  const fit = draft.summaries.filter((column) => canBeTarget(column, task));
  if (fit.some(({ name }) => name === draft.target)) return { ...draft, task, grouping: undefined };
  const likely = fit.findLast(
    (column) =>
      looksLikeClasses(column, rows) === (task === "classify") &&
      !reasonToLeaveOut(column, rows, draft.summaries.length),
  );
  const target = likely ?? fit.at(-1);
  return { ...(target ? withTarget(draft, target.name) : draft), task };
}

/**
 * A new reading of the same file, with what the user had changed in the earlier one. Columns are matched by
 * position, since their names come and go with the header. What was only guessed is guessed again.
 */
export function withChoices(fresh: Draft, earlier: Draft): Draft {
  const [before, names] = [earlier.table.columns, fresh.table.columns];
  // A test file was read in the terms of the earlier reading.
  const kept = { scale: earlier.scale, test: earlier.test.kind === "file" ? fresh.test : earlier.test };
  if (before.length !== names.length) return { ...fresh, ...kept };
  const renamed = (name: string) => names[before.indexOf(name)];
  const guess = draftOfTable(earlier.table, earlier.summaries);
  const aimed = (draft: Draft, name: (target: string) => string) => {
    if (earlier.target === null) return guess.target === null ? draft : withTask(draft, "outliers");
    return earlier.target === guess.target ? draft : withTarget(draft, name(earlier.target));
  };
  const [expected, next] = [aimed(guess, String), aimed(fresh, renamed)];
  const draft = earlier.task === expected.task ? next : withTask(next, earlier.task);
  const [had, guessed, has] = [earlier, expected, draft].map(({ predictors }) => new Set(predictors));
  const predictors = names.filter((name, at) => {
    const chosen = had.has(before[at]);
    const byHand = chosen !== guessed.has(before[at]);
    return name !== draft.target && (byHand ? chosen : has.has(name));
  });
  const subset = earlier.subset.flatMap((condition) => {
    if (condition.column === undefined) return condition;
    const at = before.indexOf(condition.column);
    const sameKind = earlier.summaries[at].numeric === fresh.summaries[at].numeric;
    return sameKind ? { ...condition, column: names[at] } : [];
  });
  const aimedAt = before.indexOf(earlier.target as string);
  const sameTarget =
    draft.target === names[aimedAt] &&
    earlier.summaries[aimedAt].numeric === fresh.summaries[aimedAt].numeric;
  const grouping = sameTarget ? earlier.grouping : draft.grouping;
  return { ...draft, ...kept, grouping, predictors, subset, merged: earlier.merged.map(renamed) };
}
