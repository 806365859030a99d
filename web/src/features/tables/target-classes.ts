// How a draft's target becomes the classes that the model tells apart.
import { median } from "d3-array";
import type { Label } from "../../../../wasm/src/types.ts";
import { subsetTest } from "../../scene/problem.ts";
import { type Grouping, recoded } from "../../scene/recode.ts";
import type { Condition, Recoding } from "../../scene/scene.ts";
import { columnOf, unusedName } from "../../scene/table.ts";
import type { Draft } from "./draft.ts";
import type { ColumnSummary } from "./summary.ts";

export const summaryOf = ({ summaries }: Draft, name: string | null) =>
  summaries.find((column) => column.name === name) as ColumnSummary;

/** A column's values in order, without the spellings that a merge removes. */
export function labelsOf(draft: Draft, name: string): Label[] {
  const { values, similar, numeric } = summaryOf(draft, name);
  const spare = new Set<Label>(draft.merged.includes(name) ? similar.flatMap((group) => group.slice(1)) : []);
  const labels = values.filter((label) => !spare.has(label));
  return numeric ? labels.sort((a, b) => Number(a) - Number(b)) : labels;
}

export const mergesOf = (draft: Draft): Recoding[] =>
  draft.merged.map((column) => ({ column, merge: labelsOf(draft, column).map(String) }));

/** Choosing one spelling of a merged label chooses them all. */
export function respelled(draft: Draft, column: string, labels: readonly Label[]): Label[] {
  const { points } = recoded({ columns: [column], points: labels.map((label) => [label]) }, mergesOf(draft));
  return [...new Set(points.flat() as Label[])];
}

/** The rule that keeps only some of the target's classes. */
export function classRule({ task, target, subset, grouping }: Draft): Condition | undefined {
  if (task !== "classify" || grouping) return undefined;
  return subset.find(({ column, values }) => column === target && values);
}

/** Of the target, over the rows that the rules choose. */
export function medianOf({ table, target, subset }: Draft): number {
  const column = columnOf(table, target as string);
  const chosen = table.points.filter(subsetTest({ columns: table.columns, subset }));
  const middle = median(chosen, (row) => row[column] as number | null) ?? 0;
  // Half way between 0.1 and 0.2 should read 0.15. A median that is one of the values must stay that value.
  return chosen.some((row) => row[column] === middle) ? middle : Number(middle.toPrecision(15));
}

/** The step that makes two classes of the target, if the draft asks for one. */
export function groupingOf(draft: Draft): Grouping | undefined {
  const { grouping, target, task, table, grouped } = draft;
  if (!grouping || task !== "classify" || target === null) return undefined;
  const column =
    grouped?.step.from === target ? grouped.step.column : unusedName(table.columns, `${target}_class`);
  if ("one" in grouping) return { column, from: target, one: respelled(draft, target, [grouping.one])[0] };
  return { column, from: target, above: grouping.above === "median" ? medianOf(draft) : grouping.above };
}
