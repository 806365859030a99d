import type { Label, Options } from "../../../wasm/src/types.ts";
import { type Row, type Scene, type SceneOptions, taskOf } from "./scene.ts";
import { type Feature, featuresOf, featureValue } from "./table.ts";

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

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** Multiples of the golden ratio spread evenly, so each run of rows gives up close to its share. */
const isHeldOut = (serial: number, share: number) => ((serial + 1) * GOLDEN_RATIO) % 1 < share;

/** The index that each row would have if none had been erased. */
export function serialsOf({ points, erased = [] }: Scene): number[] {
  let gaps = 0;
  return points.map((_, index) => {
    while (erased[gaps] <= index + gaps) gaps++;
    return index + gaps;
  });
}

function subsetTest({ subset, columns }: Scene): (row: Row, index: number) => boolean {
  const tests = subset.map(({ column, values, min, max }) => {
    const at = column === undefined ? -1 : columns.indexOf(column);
    const allowed = values && new Set(values);
    return (row: Row, index: number) => {
      const cell = at < 0 ? index + 1 : row[at];
      if (cell === null || allowed?.has(cell) === false) return false;
      return (min === undefined || Number(cell) >= min) && (max === undefined || Number(cell) <= max);
    };
  });
  return (row, index) => tests.every((test) => test(row, index));
}

/** Turns a scene's table into numbers, as R's formula, `subset` and `na.omit` would. */
export function trainingData(scene: Scene): TrainingData {
  const { points, columns } = scene;
  const supervised = scene.target !== null && taskOf(scene.options.type) !== "outliers";
  const target = supervised ? columns.indexOf(scene.target as string) : -1;
  const needed = scene.predictors.map((name) => columns.indexOf(name)).concat(supervised ? [target] : []);
  const serials = serialsOf(scene);
  const inSubset = subsetTest(scene);
  const features = featuresOf(scene, scene.predictors);

  const training: number[] = [];
  const heldOut: number[] = [];
  let missing = 0;
  points.forEach((row, index) => {
    if (!inSubset(row, index)) return;
    if (needed.some((column) => row[column] === null)) missing++;
    else (isHeldOut(serials[index], scene.holdout) ? heldOut : training).push(index);
  });

  const sample = (rows: number[]): Sample => {
    const x = new Float64Array(rows.length * features.length);
    let next = 0;
    for (const row of rows) for (const feature of features) x[next++] = featureValue(feature, points[row]);
    const y = supervised ? rows.map((row) => points[row][target] as Label) : null;
    return { x, y, rows: Int32Array.from(rows) };
  };
  return { ...sample(training), features, heldOut: sample(heldOut), missing };
}

function weightsInUse({ type, classWeights }: SceneOptions, labels: Label[] | null): Options["classWeights"] {
  if (type !== "C-classification") return undefined;
  if (typeof classWeights !== "object") return classWeights;
  const present = new Set([...new Set(labels)].map(String));
  return Object.fromEntries(Object.entries(classWeights).filter(([label]) => present.has(label)));
}

/** The library's options for a scene, without the settings that its formulation has no use for. */
export function trainingOptions({ options, seed }: Scene, { features, y }: TrainingData): Options {
  const { type, cost, scale, probability } = options;
  const numeric = features.map(({ level }) => level === undefined);
  return {
    ...options,
    seed,
    cost: type === "nu-classification" || type === "one-classification" ? 1 : cost,
    // R never scales an indicator.
    scale: scale === true && numeric.includes(false) ? numeric : scale,
    classWeights: weightsInUse(options, y),
    probability: probability && taskOf(type) === "classify",
  };
}
