import type { Problem, TrainingData } from "../scene/problem.ts";
import { GOLDEN_RATIO } from "../scene/split.ts";

/** A sketch is trained on this many rows. */
export const SKETCH_ROWS = 1500;
/** Up to this many rows, the model itself keeps up with a slider. */
const QUICK_ROWS = 4000;

const samples = new WeakMap<TrainingData, TrainingData>();

/** One row from each of equal runs of rows. Multiples of the golden ratio keep it out of step with any pattern. */
function sampleOf(data: TrainingData): TrainingData {
  const [width, stride] = [data.features.length, data.rows.length / SKETCH_ROWS];
  const picked = Array.from({ length: SKETCH_ROWS }, (_, run) =>
    Math.floor((run + ((run * GOLDEN_RATIO) % 1)) * stride),
  );
  const x = new Float64Array(SKETCH_ROWS * width);
  picked.forEach((row, at) => {
    x.set(data.x.subarray(row * width, (row + 1) * width), at * width);
  });
  const heldOut = { x: new Float64Array(), y: null, rows: new Int32Array() };
  const { y } = data;
  return {
    ...data,
    x,
    y: y && picked.map((row) => y[row]),
    rows: Int32Array.from(picked, (row) => data.rows[row]),
    heldOut,
  };
}

/**
 * A small problem whose picture is near that of a large one, to show while a slider moves. Each row of the sample
 * stands for several, so its errors cost that many times more. A sample says nothing of a hard margin, and may miss the heavy rows.
 */
export function sketchOf({ data, options }: Problem): Problem | undefined {
  if (data.rows.length <= QUICK_ROWS || options.cost === Infinity || options.weights) return undefined;
  if (!samples.has(data)) samples.set(data, sampleOf(data));
  const cost = (options.cost ?? 1) * (data.rows.length / SKETCH_ROWS);
  return { data: samples.get(data) as TrainingData, options: { ...options, cost } };
}
