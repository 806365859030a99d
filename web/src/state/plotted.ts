import type { PaintRequest } from "../engine/paint.ts";
import type { Frame } from "../scene/frame.ts";
import { HELD_OUT, type Marks } from "../scene/marks.ts";
import { classColour, type Palette } from "../scene/palette.ts";
import { axisColumns, coordinates, loadingsOf, sliceRow } from "../scene/plane.ts";
import type { TrainingData } from "../scene/problem.ts";
import { type Row, type Scene, taskOf } from "../scene/scene.ts";
import { featureValue } from "../scene/table.ts";

/** A scene's points, before any model has flagged them. */
export function marksOf(scene: Scene, data: TrainingData): Marks {
  const { points } = scene;
  const [across, up] = [coordinates(scene, 0), coordinates(scene, 1)];
  const groups = new Map(
    taskOf(scene.options.type) === "classify" ? scene.classes.map((label, at) => [label, at]) : [],
  );
  const marks = {
    x: new Float64Array(points.length).fill(Number.NaN),
    y: new Float64Array(points.length),
    group: new Uint8Array(points.length),
    flags: new Uint8Array(points.length),
  };
  for (const { rows, y } of [data, data.heldOut]) {
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      marks.x[row] = across(points[row]);
      marks.y[row] = up(points[row]);
      marks.group[row] = (y && groups.get(y[index])) ?? 0;
    }
  }
  for (const row of data.heldOut.rows) marks.flags[row] = HELD_OUT;
  return marks;
}

/**
 * Adds a model's flags to the marks of `points`. The model may be an edit behind, and so have been trained
 * on rows that have since been erased.
 */
export function flagged(marks: Marks, flags: Uint8Array, points: readonly Row[], trainedOn = points): Marks {
  const merged = marks.flags.slice();
  for (let row = 0, erased = 0; row < merged.length; row++) {
    while (erased < trainedOn.length - points.length && trainedOn[row + erased] !== points[row]) erased++;
    merged[row] |= flags[row + erased] ?? 0;
  }
  return { ...marks, flags: merged };
}

/** How the features change with one step along each axis of the plane of principal components. */
function directionsOf(scene: Scene, features: TrainingData["features"]): [number[], number[]] {
  const loadings = new Map(loadingsOf(scene).map((loading) => [loading.column, loading]));
  const along = (axis: number) =>
    features.map(({ column }) => {
      const loading = loadings.get(column);
      return loading ? loading.scale * loading.weights[axis] : 0;
    });
  return [along(0), along(1)];
}

/** What the worker needs to paint a scene's slice into a frame. */
export function paintRequest(
  scene: Scene,
  { features }: TrainingData,
  frame: Frame,
  palette: Palette,
  density: number,
): PaintRequest {
  const slice = sliceRow(scene);
  const [across, up] = axisColumns(scene).map((axis) => features.findIndex(({ column }) => column === axis));
  const classes = taskOf(scene.options.type) === "classify" ? scene.classes : [];
  return {
    ...frame,
    density,
    axes: scene.components ? [0, 1] : [across, up],
    directions: scene.components && directionsOf(scene, features),
    at: features.map((feature) => featureValue(feature, slice)),
    classes,
    colours: Array.from({ length: classes.length || 1 }, (_, group) => classColour(palette, group)),
    probability: scene.options.probability && classes.length > 0,
  };
}
