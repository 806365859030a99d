import { SvmError } from "../../../wasm/src/error.ts";
import type { Label, Model } from "../../../wasm/src/types.ts";
import type { Cell, Row, Scene } from "./scene.ts";
import { featuresOf, featureValue, isNumeric, levelsOf, type Table } from "./table.ts";

/** Ten classes have 45 pairs. Columns for many more would bury the table. */
const MOST_MACHINES = 45;

export interface Predictions {
  /** The given table, then "predicted" and f. */
  table: Table;
  /** One a row: `null` where a predictor is missing. */
  predicted: (Label | null)[];
  /** How many rows got no prediction. */
  missing: number;
}

/** A column name for each machine, or `undefined` where there are too many to list. */
export function machineNames({ classes, machines }: Model, stem: string): string[] | undefined {
  if (machines.length === 1) return [stem];
  if (machines.length > MOST_MACHINES) return undefined;
  return classes.flatMap((first, at) =>
    classes.slice(at + 1).map((second) => `${stem}: ${second} vs ${first}`),
  );
}

/** A name that the table already has gets a number, as when a saved table is predicted again. */
export function appendColumns(table: Table, names: readonly string[], cells: readonly Row[]): Table {
  const columns = [...table.columns];
  for (const stem of names) {
    let name = stem;
    for (let copy = 1; columns.includes(name); copy++) name = `${stem}.${copy}`;
    columns.push(name);
  }
  return { columns, points: table.points.map((row, at) => [...row, ...cells[at]]) };
}

/** Reads one of the scene's predictors from another table's rows, in the scene's own terms. */
function reader(scene: Scene, table: Table, name: string): (row: Row, index: number) => Cell {
  const from = table.columns.indexOf(name);
  if (from < 0)
    throw new SvmError("invalid-input", `The model needs a column “${name}”, and the table has none.`);
  const column = scene.columns.indexOf(name);
  // A column of "1" and "2a" is text, but one that holds only "1" is read as numbers.
  const levels = isNumeric(scene, column)
    ? undefined
    : new Map(levelsOf(scene, column).map((level) => [String(level), level]));
  return (row, index) => {
    const cell = row[from];
    if (cell === null || (!levels && typeof cell === "number")) return cell;
    const level = levels?.get(String(cell));
    if (level !== undefined) return level;
    const rule = levels ? "did not occur in training" : "is text, where the model needs a number";
    throw new SvmError("invalid-input", `Row ${index + 1}: “${cell}” in the column “${name}” ${rule}.`, [
      index,
    ]);
  };
}

/** Predicts the rows of any table that has the scene's predictors, matched by name. */
export function predictTable(scene: Scene, model: Model, table: Table): Predictions {
  const readers = scene.predictors.map((name) => reader(scene, table, name));
  const features = featuresOf(scene, scene.predictors).map((feature) => ({
    ...feature,
    column: scene.predictors.indexOf(scene.columns[feature.column]),
  }));
  const complete: number[] = [];
  const x: number[][] = [];
  table.points.forEach((row, index) => {
    const cells = readers.map((read) => read(row, index));
    if (cells.includes(null)) return;
    complete.push(index);
    x.push(features.map((feature) => featureValue(feature, cells)));
  });

  const names = machineNames(model, "f") ?? [];
  const added: Cell[][] = table.points.map(() => [null, ...names.map(() => null)]);
  if (x.length > 0) {
    const f = names.length > 0 ? model.decisionValues(x) : new Float64Array();
    model.predict(x).forEach((label, at) => {
      added[complete[at]] = [label, ...f.subarray(at * names.length, (at + 1) * names.length)];
    });
  }
  return {
    table: appendColumns(table, ["predicted", ...names], added),
    predicted: added.map(([label]) => label),
    missing: table.points.length - complete.length,
  };
}
