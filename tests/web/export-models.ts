import { load } from "../../wasm/src/index.ts";
import { trainingData, trainingOptions } from "../../web/src/scene/problem.ts";

const svm = await load();

const rowsOf = ({ x, rows }, width) => Array.from(rows, (_, at) => x.subarray(at * width, (at + 1) * width));

export function train(scene) {
  const data = trainingData(scene);
  return svm.train(rowsOf(data, data.features.length), data.y, trainingOptions(scene, data));
}

/** The training rows and the held-out ones, in the scene's order. */
export function usableRows(scene) {
  const data = trainingData({ ...scene, holdout: 0, split: undefined });
  return rowsOf(data, data.features.length);
}
