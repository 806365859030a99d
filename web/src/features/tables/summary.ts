import { similarLabels } from "../../../../wasm/src/table/similar-labels.ts";
import type { Label } from "../../../../wasm/src/types.ts";
import { LIMITS } from "../../scene/scene.ts";
import type { Table } from "../../scene/table.ts";

export interface ColumnSummary {
  name: string;
  numeric: boolean;
  /** Its distinct values. Counting stops one past the most that a model could use. */
  values: Label[];
  missing: number;
  /** Labels that differ only in case or spacing, each group with its commonest spelling first. */
  similar: string[][];
}

export function summarise({ columns, points }: Table): ColumnSummary[] {
  const tallies = columns.map((name) => ({ name, numeric: true, missing: 0, values: new Set<Label>() }));
  for (const row of points) {
    tallies.forEach((tally, column) => {
      const cell = row[column];
      if (cell === null) tally.missing++;
      else {
        if (typeof cell !== "number") tally.numeric = false;
        if (tally.values.size <= LIMITS.columns) tally.values.add(cell);
      }
    });
  }
  return tallies.map(({ values, ...tally }, column) => ({
    ...tally,
    values: [...values],
    similar:
      tally.numeric || values.size > LIMITS.columns ? [] : similarLabels(points.map((row) => row[column])),
  }));
}
