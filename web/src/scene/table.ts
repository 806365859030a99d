import type { Label } from "../../../wasm/src/types.ts";
import type { Row, Scene } from "./scene.ts";

export type Table = Pick<Scene, "columns" | "points">;

export function isNumeric({ points }: Pick<Table, "points">, column: number): boolean {
  return points.every((row) => row[column] === null || typeof row[column] === "number");
}

/** A column's distinct values, in the order that R gives a factor's levels. */
export function levelsOf({ points }: Pick<Table, "points">, column: number): Label[] {
  const levels = new Set<Label>();
  for (const row of points) if (row[column] !== null) levels.add(row[column]);
  return [...levels].sort((a, b) =>
    typeof a === "number" && typeof b === "number" ? a - b : String(a).localeCompare(String(b), "en"),
  );
}

/** One column of the numbers that the model sees. */
export interface Feature {
  name: string;
  /** Its index in the scene's columns. */
  column: number;
  /** Present for an indicator: the value for which it is 1. */
  level?: Label;
}

/**
 * e1071 builds its model matrix without an intercept, so the first text predictor keeps all its levels,
 * and each later one drops its first.
 */
export function featuresOf(table: Table, predictors: readonly string[]): Feature[] {
  let factors = 0;
  return predictors.flatMap((name) => {
    const column = table.columns.indexOf(name);
    if (isNumeric(table, column)) return [{ name, column }];
    const levels = levelsOf(table, column).slice(factors++ ? 1 : 0);
    return levels.map((level) => ({ name: `${name}${level}`, column, level }));
  });
}

export function featureValue({ column, level }: Feature, row: Row): number {
  return level === undefined ? (row[column] as number) : Number(row[column] === level);
}
