// A column of the table whose numbers multiply each row's bound on α.

import { ownGamma, resolveScene } from "./resolve.ts";
import { isDrawn, type Scene } from "./scene.ts";
import { columnOf, isNumeric } from "./table.ts";
import { labelColumn } from "./tasks.ts";

/** A list of more names than this is of no use. */
const MOST_OFFERED = 200;

/** The columns that could be weights: numbers, none of them negative. A data set's own predictors are not. */
export function weightColumns(scene: Scene, withPredictors: boolean): string[] {
  const { columns, target, predictors, dataset, options } = scene;
  const spare = withPredictors && dataset === undefined && predictors.length > 1;
  const used = new Set([target, ...(spare ? (isDrawn(scene) ? columns.slice(0, 2) : []) : predictors)]);
  const ends =
    columns.length > MOST_OFFERED
      ? [...columns.slice(0, MOST_OFFERED / 2), ...columns.slice(-MOST_OFFERED / 2)]
      : columns;
  // With no points, even the column of labels looks like numbers.
  const labels = labelColumn(scene);
  const suits = (at: number) =>
    at !== labels && isNumeric(scene, at) && scene.points.every((row) => (row[at] as number) >= 0);
  const names = ends.filter((name) => !used.has(name) && suits(columnOf(scene, name)));
  return [...new Set([...names, ...(options.weights === undefined ? [] : [options.weights])])];
}

/** The column stops being a predictor, as the target does. */
export function withWeights(scene: Scene, weights: string | undefined): Scene {
  const options = { ...scene.options, weights };
  if (weights === undefined || !scene.predictors.includes(weights)) return { ...scene, options };
  const plotted = scene.axes.includes(weights) || scene.components;
  return resolveScene({
    ...scene,
    ...(plotted && { axes: undefined, components: undefined, viewport: undefined }),
    predictors: scene.predictors.filter((name) => name !== weights),
    options: { ...options, gamma: ownGamma(scene), scale: options.scale !== false },
  });
}
