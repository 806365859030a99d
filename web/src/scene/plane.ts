import type { Cell, Row, Scene } from "./scene.ts";
import { isNumeric, levelsOf, meanOf } from "./table.ts";

/** A place on the plot, in the data's units. */
export type Place = readonly [x: number, y: number];

/** The columns along the two axes; −1 where there are too few numeric predictors to fill an axis. */
export function axisColumns({ columns, axes }: Scene): [number, number] {
  return [columns.indexOf(axes[0]), columns.indexOf(axes[1])];
}

export function hiddenPredictors({ predictors, axes }: Scene): string[] {
  return predictors.filter((name) => !axes.includes(name));
}

/** A row on the plotted slice. A hidden predictor is at `scene.at`, or else its mean or its first level. */
export function sliceRow(scene: Scene): Cell[] {
  const hidden = hiddenPredictors(scene);
  return scene.columns.map((name, column) => {
    if (!hidden.includes(name)) return scene.axes.includes(name) ? 0 : null;
    if (Object.hasOwn(scene.at, name)) return scene.at[name];
    if (!isNumeric(scene, column)) return levelsOf(scene, column)[0];
    return meanOf(scene, column);
  });
}

/** A copy of `row` at another place on the plot. */
export function placed(scene: Scene, row: Row, place: Place): Cell[] {
  const cells = [...row];
  axisColumns(scene).forEach((column, axis) => {
    if (column >= 0) cells[column] = place[axis];
  });
  return cells;
}
