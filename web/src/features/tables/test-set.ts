// The rows that a draft keeps out of training, and the way a second file joins the table.

import { invalid } from "../../scene/invalid.ts";
import type { Cell, Scene, Split } from "../../scene/scene.ts";
import { fromTestFile } from "../../scene/split.ts";
import { columnOf, isNumeric, levelsOf, type Table, unusedName, withoutColumn } from "../../scene/table.ts";
import type { Fault, Reading, Source } from "./read.ts";

export interface TestFile {
  kind: "file";
  name?: string;
  /** Absent until a file has been read. */
  table?: Table;
  source?: Source;
  reading?: Reading;
  fault?: Fault;
}

export type TestSet =
  | { kind: "none" }
  | { kind: "even"; share: number }
  | { kind: "share"; share: number; seed: number }
  | { kind: "count"; count: number; seed: number }
  | { kind: "column"; split: Split }
  | TestFile;

const [TRAINING, TEST] = ["training", "test"];

/** Takes a scene's table apart again into its own rows and its test set. */
export function withoutTestSet(scene: Scene): { table: Table; test: TestSet } {
  const { split, holdout: share, columns, points } = scene;
  const table = { columns, points };
  if (!split) return { table, test: share ? { kind: "even", share } : { kind: "none" } };
  if ("seed" in split) {
    const { seed, count } = split;
    return {
      table,
      test: count === undefined ? { kind: "share", share, seed } : { kind: "count", count, seed },
    };
  }
  if (split.file === undefined) return { table, test: { kind: "column", split } };
  const isTest = fromTestFile(scene);
  const part = (wanted: boolean) =>
    withoutColumn({ columns, points: points.filter((row) => isTest(row) === wanted) }, split.column);
  return { table: part(false), test: { kind: "file", name: split.file, table: part(true) } };
}

/**
 * Reads a test file's cells for one of the training table's columns. A word among numbers is missing, and so is
 * a predictor's category that training never saw, since the test rows must leave the model as it is.
 */
function cellReader(table: Table, column: number, isPredictor: boolean): (cell: Cell) => Cell {
  if (isNumeric(table, column)) return (cell) => (typeof cell === "number" ? cell : null);
  const levels = new Map(levelsOf(table, column).map((level) => [String(level), level]));
  return (cell) => (cell === null ? null : (levels.get(String(cell)) ?? (isPredictor ? null : cell)));
}

function joined(table: Table, test: Table, predictors: readonly string[], marker: string): Table {
  const used = new Set(predictors);
  const readers = table.columns.map((name, column) => {
    const [from, read] = [columnOf(test, name), cellReader(table, column, used.has(name))];
    return (row: Table["points"][0]) => (from < 0 ? null : read(row[from]));
  });
  const added = test.points.map((row) => [...readers.map((read) => read(row)), TEST]);
  return {
    columns: [...table.columns, marker],
    points: table.points.map((row) => [...row, TRAINING]).concat(added),
  };
}

/** The keys of a scene that hold a table with its test set. Both tables are already recoded. */
export function withTestSet(
  table: Table,
  test: TestSet,
  predictors: readonly string[],
): Table & Pick<Scene, "holdout" | "split"> {
  const plain = { ...table, holdout: 0, split: undefined };
  if (test.kind === "none") return plain;
  if (test.kind === "even") return { ...plain, holdout: test.share };
  if (test.kind === "share") return { ...plain, holdout: test.share, split: { seed: test.seed } };
  if (test.kind === "count") return { ...plain, split: { seed: test.seed, count: test.count } };
  if (test.kind === "column") return { ...plain, split: test.split };
  if (!test.table) throw invalid("Open the test file, or choose another test set.");
  const column = unusedName(table.columns, "set");
  const split = { column, value: TEST, file: test.name ?? "" };
  return { ...plain, ...joined(table, test.table, predictors, column), split };
}
