import { group } from "d3-array";
import { nthUniform } from "./random.ts";
import { type Row, taskOf, type Work } from "./scene.ts";
import { columnOf } from "./table.ts";

export const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;
/** A regression's rows are stratified by tenths of the target, where each tenth would have this many. */
const BANDS = 10;

/** The index that each row would have if none had been erased. */
export function serialsOf({ points, erased = [] }: Work): number[] {
  let gaps = 0;
  return points.map((_, index) => {
    while (erased[gaps] <= index + gaps) gaps++;
    return index + gaps;
  });
}

/** Whether `holdout` is what sets the size of the held-out set. */
export const splitsByShare = ({ split }: Work) => !split || ("seed" in split && split.count === undefined);

export const holdsOut = (work: Work) => work.holdout > 0 || !splitsByShare(work);

/** Tells the rows that came from an attached test file. */
export function fromTestFile(work: Pick<Work, "columns" | "split">): (row: Row) => boolean {
  const { split } = work;
  if (!split || !("file" in split) || split.file === undefined) return () => false;
  const column = columnOf(work, split.column);
  return (row) => row[column] === split.value;
}

function strataOf(work: Work, rows: readonly number[]): number[][] {
  const task = taskOf(work.options.type);
  if (task === "outliers") return [[...rows]];
  const column = columnOf(work, work.target as string);
  const target = (row: number) => work.points[row][column] as number;
  if (task === "classify") return [...group(rows, target).values()];
  const bands = Math.min(BANDS, Math.ceil(rows.length / BANDS));
  const ranked = rows.toSorted((a, b) => target(a) - target(b));
  return [...group(ranked, (_, rank) => Math.floor((rank * bands) / rows.length)).values()];
}

/**
 * Each stratum lines its rows up in random order, and the strata then take turns in proportion to their sizes, by
 * Sainte-Laguë's rule. None gives up its last row. A row's lot depends on its serial number alone, so that
 * an edit moves only a row or two to the other side.
 */
function drawn(work: Work, rows: readonly number[], seed: number, count: number): number[] {
  const lots = serialsOf(work).map((serial) => nthUniform(seed, serial));
  const turns = new Float64Array(lots.length);
  const queue = strataOf(work, rows).flatMap((stratum) => {
    stratum.sort((a, b) => lots[a] - lots[b]);
    for (const [place, row] of stratum.entries()) turns[row] = (place + 0.5) / stratum.length;
    return stratum.slice(0, -1);
  });
  return queue.sort((a, b) => turns[a] - turns[b] || lots[a] - lots[b]).slice(0, count);
}

/** Which of the usable `rows` are kept out of training. */
export function heldOutRows(work: Work, rows: readonly number[]): number[] {
  const { split, holdout, points } = work;
  if (split && "column" in split) {
    const column = columnOf(work, split.column);
    return rows.filter((row) => points[row][column] === split.value);
  }
  if (split) return drawn(work, rows, split.seed, split.count ?? Math.round(holdout * rows.length));
  if (!holdout) return [];
  // Multiples of the golden ratio spread evenly, so each run of rows gives up close to its share.
  const serials = serialsOf(work);
  return rows.filter((row) => ((serials[row] + 1) * GOLDEN_RATIO) % 1 < holdout);
}
