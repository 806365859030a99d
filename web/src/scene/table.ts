import type { Label } from "../../../wasm/src/types.ts";
import { DRAWN_CLASSES, type Row, type Scene } from "./scene.ts";

export type Table = Pick<Scene, "columns" | "points">;

type Rows = Pick<Table, "points">;

/** By column: the sum and the count of its numbers, whether it holds anything else, and its levels once asked for. */
interface Survey {
  sums: Float64Array;
  counts: Int32Array;
  text: Uint8Array;
  levels: Label[][];
}

/** Points are never changed in place, so what is known of them stays true. */
const surveys = new WeakMap<readonly Row[], Survey>();

/** One pass serves every column, since a pass down a single column misses the cache at each row. */
function surveyOf({ points }: Rows): Survey {
  const known = surveys.get(points);
  if (known) return known;
  const width = points[0]?.length ?? 0;
  const [sums, counts, text] = [new Float64Array(width), new Int32Array(width), new Uint8Array(width)];
  for (const row of points) {
    for (let column = 0; column < width; column++) {
      const cell = row[column];
      if (typeof cell === "number") {
        sums[column] += cell;
        counts[column]++;
      } else if (cell !== null) text[column] = 1;
    }
  }
  const survey = { sums, counts, text, levels: [] };
  surveys.set(points, survey);
  return survey;
}

const indexes = new WeakMap<readonly string[], Map<string, number>>();

/** The index of a column, or −1. A search for each of 10,000 names would take seconds. */
export function columnOf({ columns }: Pick<Table, "columns">, name: string): number {
  const index = indexes.get(columns) ?? new Map(columns.map((each, at) => [each, at]));
  indexes.set(columns, index);
  return index.get(name) ?? -1;
}

/** `stem`, with a number after it if a column already has that name. */
export function unusedName(columns: readonly string[], stem: string): string {
  let name = stem;
  for (let copy = 1; columns.includes(name); copy++) name = `${stem}.${copy}`;
  return name;
}

export function withoutColumn(table: Table, name: string): Table {
  const column = columnOf(table, name);
  return {
    columns: table.columns.toSpliced(column, 1),
    points: table.points.map((row) => row.toSpliced(column, 1)),
  };
}

export function numericPredictors(table: Table & Pick<Scene, "predictors">): string[] {
  return table.predictors.filter((name) => isNumeric(table, columnOf(table, name)));
}

export function isNumeric(table: Rows, column: number): boolean {
  return !surveyOf(table).text[column];
}

/** The mean of a column's numbers, or 0 if it has none. */
export function meanOf(table: Rows, column: number): number {
  const { sums, counts } = surveyOf(table);
  return counts[column] ? sums[column] / counts[column] : 0;
}

function findLevels({ points }: Rows, column: number): Label[] {
  const levels = new Set<Label>();
  for (const row of points) if (row[column] !== null) levels.add(row[column]);
  // The first `localeCompare` loads the collation tables, which would delay the first picture.
  const lettered = DRAWN_CLASSES.filter((label) => levels.has(label));
  if (lettered.length === levels.size) return lettered;
  return [...levels].sort((a, b) =>
    typeof a === "number" && typeof b === "number" ? a - b : String(a).localeCompare(String(b), "en"),
  );
}

/** A column's distinct values, in the order that R gives a factor's levels. */
export function levelsOf(table: Rows, column: number): Label[] {
  const { levels } = surveyOf(table);
  levels[column] ??= findLevels(table, column);
  return [...levels[column]];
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
    const column = columnOf(table, name);
    if (isNumeric(table, column)) return [{ name, column }];
    const levels = levelsOf(table, column).slice(factors++ ? 1 : 0);
    return levels.map((level) => ({ name: `${name}${level}`, column, level }));
  });
}

export function featureValue({ column, level }: Feature, row: Row): number {
  return level === undefined ? (row[column] as number) : Number(row[column] === level);
}
