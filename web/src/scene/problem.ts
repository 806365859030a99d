import type { Label, Options } from "../../../wasm/src/types.ts";
import { libraryTransform, typedKernel } from "./formulas.ts";
import { type Row, type Scene, type SceneOptions, taskOf, WEIGHTED_TYPES } from "./scene.ts";
import { fromTestFile, heldOutRows } from "./split.ts";
import { columnOf, type Feature, featuresOf, featureValue } from "./table.ts";

export interface Sample {
  /** One row of features after another. */
  x: Float64Array;
  y: Label[] | null;
  /** The scene's row for each of these rows. */
  rows: Int32Array;
}

export interface TrainingData extends Sample {
  features: Feature[];
  heldOut: Sample;
  /** How many rows of the subset were left out for a missing value. */
  missing: number;
}

/** All that the engine needs to train a scene's model. */
export interface Problem {
  data: TrainingData;
  options: Options;
}

/** Whether a row meets every condition. A test file's rows have no numbers to choose by. */
export function subsetTest(
  scene: Pick<Scene, "columns" | "subset" | "split">,
): (row: Row, index: number) => boolean {
  const isAttached = fromTestFile(scene);
  const tests = scene.subset.map(({ column, values, min, max }) => {
    const at = column === undefined ? -1 : columnOf(scene, column);
    const allowed = values && new Set(values);
    return (row: Row, index: number) => {
      if (at < 0 && isAttached(row)) return true;
      const cell = at < 0 ? index + 1 : row[at];
      if (cell === null || allowed?.has(cell) === false) return false;
      return (min === undefined || Number(cell) >= min) && (max === undefined || Number(cell) <= max);
    };
  });
  return (row, index) => tests.every((test) => test(row, index));
}

function isComplete(row: Row, columns: readonly number[]): boolean {
  for (let at = 0; at < columns.length; at++) if (row[columns[at]] === null) return false;
  return true;
}

/** `target` is a column, or −1 where there is none. */
function sampleOf(points: readonly Row[], rows: Int32Array, features: Feature[], target: number): Sample {
  const x = new Float64Array(rows.length * features.length);
  const y = target < 0 ? null : new Array<Label>(rows.length);
  for (let index = 0, next = 0; index < rows.length; index++) {
    const row = points[rows[index]];
    for (let at = 0; at < features.length; at++) x[next++] = featureValue(features[at], row);
    if (y) y[index] = row[target] as Label;
  }
  return { x, y, rows };
}

/** The column that weighs the rows, or −1 where the formulation takes no weights. */
export function weightsColumn(scene: Scene): number {
  const { weights, type } = scene.options;
  return weights !== undefined && WEIGHTED_TYPES.includes(type) ? columnOf(scene, weights) : -1;
}

/** Turns a scene's table into numbers, as R's formula, `subset` and `na.omit` would. It runs at every edit. */
export function trainingData(scene: Scene): TrainingData {
  const { points } = scene;
  const supervised = scene.target !== null && taskOf(scene.options.type) !== "outliers";
  const target = supervised ? columnOf(scene, scene.target as string) : -1;
  const needed = scene.predictors.map((name) => columnOf(scene, name)).concat(supervised ? [target] : []);
  const inSubset = scene.subset.length > 0 && subsetTest(scene);
  const features = featuresOf(scene, scene.predictors);

  const usable: number[] = [];
  let missing = 0;
  for (let index = 0; index < points.length; index++) {
    if (inSubset && !inSubset(points[index], index)) continue;
    if (isComplete(points[index], needed)) usable.push(index);
    else missing++;
  }
  const held = new Set(heldOutRows(scene, usable));
  const weights = weightsColumn(scene);
  const isTrained = (row: number) => !held.has(row) && points[row][weights] !== null;
  const training = held.size || weights >= 0 ? usable.filter(isTrained) : usable;
  missing += usable.length - held.size - training.length;
  const sample = (rows: Int32Array) => sampleOf(points, rows, features, target);
  return {
    ...sample(new Int32Array(training)),
    features,
    heldOut: sample(new Int32Array(held).sort()),
    missing,
  };
}

function weightsInUse({ type, classWeights }: SceneOptions, labels: Label[] | null): Options["classWeights"] {
  if (type !== "C-classification") return undefined;
  if (typeof classWeights !== "object") return classWeights;
  const present = new Set([...new Set(labels)].map(String));
  return Object.fromEntries(Object.entries(classWeights).filter(([label]) => present.has(label)));
}

/** The library's options for a scene, without the settings that its formulation has no use for. */
export function trainingOptions(scene: Scene, { features, y, rows }: TrainingData): Options {
  const { options, seed, points } = scene;
  const { type, cost, scale, probability } = options;
  const numeric = features.map(({ level }) => level === undefined);
  const transform = libraryTransform(
    scene,
    features.map(({ name }) => name),
  );
  const weights = weightsColumn(scene);
  return {
    ...options,
    seed,
    formula: options.kernel === "custom" ? typedKernel(options) : undefined,
    transform,
    weights: weights < 0 ? undefined : Float64Array.from(rows, (row) => points[row][weights] as number),
    cost: type === "nu-classification" || type === "one-classification" ? 1 : cost,
    // R never scales an indicator.
    scale: scale === true && !transform && numeric.includes(false) ? numeric : scale,
    classWeights: weightsInUse(options, y),
    probability: probability && taskOf(type) === "classify",
  };
}

/** The options for some of a problem's training rows, each of which keeps its weight. */
export const optionsAt = ({ weights, ...options }: Options, indexes: readonly number[]): Options =>
  weights ? { ...options, weights: indexes.map((index) => weights[index]) } : options;
