import { sum } from "d3-array";
import { invalid } from "./invalid.ts";
import { type Cell, COMPONENT_AXES, type Row, type Scene } from "./scene.ts";
import { columnOf, isNumeric, levelsOf, meanOf } from "./table.ts";

/** A place on the plot, in the data's units, or along the principal components. */
export type Place = readonly [x: number, y: number];

type Plotted = Pick<Scene, "columns" | "axes" | "components">;

/** One predictor's part in the plane of principal components. */
export interface Loading {
  column: number;
  center: number;
  scale: number;
  /** Along the horizontal axis and the vertical. */
  weights: Place;
}

/** The columns along the two axes; −1 where there are too few numeric predictors to fill an axis, or components do. */
export function axisColumns(scene: Plotted): [number, number] {
  return scene.components ? [-1, -1] : [columnOf(scene, scene.axes[0]), columnOf(scene, scene.axes[1])];
}

/** Empty where the axes are columns. */
export function loadingsOf(scene: Plotted): Loading[] {
  const swapped = scene.axes[0] !== COMPONENT_AXES[0];
  return (scene.components?.loadings ?? []).map(([name, center, scale, first, second]) => ({
    column: columnOf(scene, name),
    center,
    scale,
    weights: swapped ? [second, first] : [first, second],
  }));
}

/** Gives a row's coordinate along one axis of the plot: 0 on an axis that nothing fills, NaN for a missing value. */
export function coordinates(scene: Plotted, axis: number): (row: Row) => number {
  const column = axisColumns(scene)[axis];
  if (column >= 0) return (row) => (row[column] ?? Number.NaN) as number;
  const loadings = loadingsOf(scene);
  return (row) => {
    let total = 0;
    for (const { column, center, scale, weights } of loadings) {
      total += ((((row[column] ?? Number.NaN) as number) - center) / scale) * weights[axis];
    }
    return total;
  };
}

/** The predictors that are the same all over the plot. */
export function hiddenPredictors({ predictors, axes, components }: Scene): string[] {
  const plotted = new Set(components?.loadings.map(([name]) => name) ?? axes);
  return predictors.filter((name) => !plotted.has(name));
}

/** The row at the plot's origin. A hidden predictor is at `scene.at`, or else its mean or its first level. */
export function sliceRow(scene: Scene): Cell[] {
  const row: Cell[] = scene.columns.map(() => null);
  for (const column of axisColumns(scene)) if (column >= 0) row[column] = 0;
  for (const { column, center } of loadingsOf(scene)) row[column] = center;
  for (const name of hiddenPredictors(scene)) {
    const column = columnOf(scene, name);
    if (Object.hasOwn(scene.at, name)) row[column] = scene.at[name];
    else row[column] = isNumeric(scene, column) ? meanOf(scene, column) : levelsOf(scene, column)[0];
  }
  return row;
}

/** A copy of `row` at another place on the plot. Whatever the plot does not show of it stays as it is. */
export function placed(scene: Scene, row: Row, place: Place): Cell[] {
  if (!place.every(Number.isFinite)) throw invalid("A point needs a number on each axis.");
  const cells = [...row];
  axisColumns(scene).forEach((column, axis) => {
    if (column >= 0) cells[column] = place[axis];
  });
  if (!scene.components) return cells;
  const shifts = place.map((value, axis) => value - coordinates(scene, axis)(row));
  for (const { column, scale, weights } of loadingsOf(scene)) {
    cells[column] = (row[column] as number) + scale * sum(shifts, (shift, axis) => shift * weights[axis]);
  }
  return cells;
}
