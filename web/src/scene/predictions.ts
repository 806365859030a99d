import { SvmError } from "../../../wasm/src/error.ts";
import { distinctNames } from "../../../wasm/src/table/names.ts";
import type { Label, Model } from "../../../wasm/src/types.ts";
import { invalid } from "./invalid.ts";
import type { Cell, Row, Scene } from "./scene.ts";
import { featuresOf, featureValue, isNumeric, levelsOf, type Table } from "./table.ts";

/** Ten classes have 45 pairs. Columns for many more would bury the table. */
const MOST_MACHINES = 45;

/** Rows that got no prediction for one reason. A row counts under the first column at fault. */
export interface Gap {
  column: string;
  cause: "missing" | "unseen" | "text" | "formula";
  example: Cell;
  rows: number;
}

export interface Predictions {
  /** "predicted" and f, with a number where the table has the name already. */
  names: string[];
  /** A row under those names for each of the table's, all `null` where there is no prediction. */
  cells: Cell[][];
  gaps: Gap[];
}

/** A column name for each machine, or `undefined` where there are too many to list. */
export function machineNames({ classes, machines }: Model, stem: string): string[] | undefined {
  if (machines.length === 1) return [stem];
  if (machines.length > MOST_MACHINES) return undefined;
  return classes.flatMap((first, at) =>
    classes.slice(at + 1).map((second) => `${stem}: ${second} vs ${first}`),
  );
}

const placesOf = ({ columns }: Table) => new Map(columns.map((name, at) => [name, at]));

/** Where each predictor is in the scene and in the table, and for text, its levels by their spelling. */
function matchPredictors(scene: Scene, table: Table) {
  const [own, theirs] = [placesOf(scene), placesOf(table)];
  const absent = scene.predictors.filter((name) => !theirs.has(name));
  if (absent.length) {
    const others = absent.length > 1 ? `, nor ${absent.length - 1} more of its predictors` : "";
    throw invalid(`The model needs a column “${absent[0]}”, and the table has none${others}.`);
  }
  return scene.predictors.map((name) => {
    const column = own.get(name) as number;
    const levels = isNumeric(scene, column)
      ? undefined
      : new Map<string, Label>(levelsOf(scene, column).map((level) => [String(level), level]));
    return { name, column, from: theirs.get(name) as number, levels };
  });
}

/** Each point's label and its first `width` values of f. A point at which a typed formula has no value gets none. */
function resultsAt(model: Model, x: number[][], width: number): (Cell[] | undefined)[] {
  try {
    const f = width ? model.decisionValues(x) : new Float64Array();
    return model.predict(x).map((label, at) => [label, ...f.subarray(at * width, (at + 1) * width)]);
  } catch (error) {
    if (!(error instanceof SvmError && (error.option === "formula" || error.option === "transform")))
      throw error;
    if (x.length === 1) return [undefined];
    // The error need not name every such point, so each half is tried alone.
    return [x.slice(0, x.length >> 1), x.slice(x.length >> 1)].flatMap((half) =>
      resultsAt(model, half, width),
    );
  }
}

/** Predicts the rows of any table that has the scene's predictors, matched by name. */
export function predictTable(scene: Scene, model: Model, table: Table): Predictions {
  const predictors = matchPredictors(scene, table);
  const features = featuresOf(scene, scene.predictors);
  const gaps = new Map<string, Gap>();
  const inSceneOrder: Cell[] = scene.columns.map(() => null);
  const encode = (row: Row): number[] | undefined => {
    for (const { name, column, from, levels } of predictors) {
      const cell = row[from];
      const value = levels && cell !== null ? levels.get(String(cell)) : cell;
      if (value === null || value === undefined || (!levels && typeof value !== "number")) {
        const cause = cell === null ? "missing" : levels ? "unseen" : "text";
        const gap = gaps.get(cause + name) ?? { column: name, cause, example: cell, rows: 0 };
        gaps.set(cause + name, { ...gap, rows: gap.rows + 1 });
        return undefined;
      }
      inSceneOrder[column] = value;
    }
    return features.map((feature) => featureValue(feature, inSceneOrder));
  };
  const encoded = table.points.map(encode);
  const x = encoded.filter((row) => row !== undefined);

  const machines = machineNames(model, "f") ?? [];
  const results = x.length ? resultsAt(model, x, machines.length) : [];
  const beyond = results.filter((result) => !result).length;
  if (beyond) gaps.set("", { column: "", cause: "formula", example: null, rows: beyond });
  let next = 0;
  const cells = encoded.map((row) => (row && results[next++]) ?? [null, ...machines.map(() => null)]);
  const names = distinctNames([...table.columns, "predicted", ...machines]).slice(table.columns.length);
  return { names, cells, gaps: [...gaps.values()].sort((a, b) => b.rows - a.rows) };
}
