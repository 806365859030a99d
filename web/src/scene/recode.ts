import { spellingKey } from "../../../wasm/src/table/similar-labels.ts";
import type { Label } from "../../../wasm/src/types.ts";
import type { Cell, Recoding } from "./scene.ts";
import type { Table } from "./table.ts";

/** A recoding that makes two classes out of another column. */
export type Grouping = Extract<Recoding, { from: string }>;

export const isGrouping = (step: Recoding): step is Grouping => "from" in step;

/** The two classes that a grouping makes. They sort so that f is positive for the one, or for those above. */
export function groupLabels(step: Grouping): [other: string, chosen: string] {
  if ("above" in step) return [`at most ${step.above}`, `over ${step.above}`];
  return [step.one === "(rest)" ? "(others)" : "(rest)", String(step.one)];
}

function cellRecoder(step: Recoding): (cell: Label) => Cell {
  if (!isGrouping(step)) {
    const spellings = new Map(step.merge.map((label) => [spellingKey(label), label]));
    return (cell) => (typeof cell === "string" ? (spellings.get(spellingKey(cell)) ?? cell) : cell);
  }
  const [other, chosen] = groupLabels(step);
  if ("one" in step) return (cell) => (String(cell) === chosen ? chosen : other);
  return (cell) => (typeof cell !== "number" ? null : cell > step.above ? chosen : other);
}

function recodedOnce({ columns, points }: Table, step: Recoding): Table {
  const from = columns.indexOf(isGrouping(step) ? step.from : step.column);
  if (from < 0) return { columns, points };
  const names = columns.includes(step.column) ? columns : [...columns, step.column];
  const to = names.indexOf(step.column);
  const recode = cellRecoder(step);
  return {
    columns: names,
    points: points.map((row) => {
      const cells = [...row];
      cells[to] = row[from] === null ? null : recode(row[from]);
      return cells;
    }),
  };
}

/**
 * Does to a table what was done to the training table. Its rows and columns stay in their places, and a column
 * that it lacks is added at the end. A step is skipped where the table has nothing for it to read.
 */
export function recoded(table: Table, steps: readonly Recoding[] = []): Table {
  return steps.reduce(recodedOnce, table);
}
