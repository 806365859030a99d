// Cases that we and the peers both run.
import { max, mean, range } from "d3-array";
import { timeNative } from "./native.mjs";
import { askPeer } from "./peers.mjs";
import { dataOf } from "./tables.mjs";
import { time } from "./timing.mjs";

const peerLimit = 30_000;
const view = { x: [-3.2, 3.2], y: [-2.4, 2.4], width: 800, height: 600 };
// A step that is prime to the width spreads the sample over the columns.
const sampledPixels = range(0, view.width * view.height, 241);

function pixelCentre(pixel) {
  const along = ([from, to], index, count) => from + ((to - from) * (index + 0.5)) / count;
  const [row, column] = [Math.floor(pixel / view.width), pixel % view.width];
  return [along(view.x, column, view.width), along(view.y, view.height - 1 - row, view.height)];
}

/** `probe` gives the points that the peers predict, and `run` times our side. */
const tasks = {
  train: {
    run(train, { probe }) {
      const { ms, value } = time(train);
      return { ms, predictions: value.predict(probe) };
    },
  },
  predict: {
    probe: (entry, seed) => dataOf({ ...entry, rows: entry.queries }, seed + 1).x,
    run(train, { probe }) {
      const model = train();
      const { ms, value } = time(() => model.predict(probe));
      return { ms, predictions: value };
    },
  },
  shade: {
    probe: () => sampledPixels.map(pixelCentre),
    peerFactor: (view.width * view.height) / sampledPixels.length,
    run(train) {
      const model = train();
      const vote = model.classes.length > 2;
      const { ms, value } = time(() => model.field({ ...view, output: vote ? "vote" : "decision" }));
      return {
        ms,
        predictions: sampledPixels.map((pixel) => (vote ? value[pixel] : Number(value[pixel] > 0))),
      };
    },
  },
  validate: {
    run(train) {
      const { ms, value } = time(train);
      return { ms, error: 1 - value.crossValidation.accuracy };
    },
  },
  tune: {
    run(_, { x, y, options, grid }, svm) {
      const { ms, value } = time(() => svm.tune(x, y, { ...options, scale: false }, grid));
      return { ms, error: value.best.error };
    },
  },
};

/** Folds are drawn differently, and ties and points on the boundary fall either way, hence the slack. */
function disagreement(ours, theirs, { type }) {
  if (!ours.predictions) {
    return Math.abs(ours.error - theirs.error) > 0.04 && `error ${ours.error} against ${theirs.error}`;
  }
  const gaps = ours.predictions.map((value, row) => Math.abs(value - theirs.predictions[row]));
  if (type.endsWith("regression")) return max(gaps) > 0.02 && `predictions differ by up to ${max(gaps)}`;
  const share = mean(gaps, (gap) => gap !== 0);
  return share > 0.02 && `${(100 * share).toFixed(1)}% of predictions differ`;
}

export async function compare(entry, { svm, seed, reusePeers, native }) {
  const { task, grid } = entry;
  const { run, probe, peerFactor = 1 } = tasks[task];
  const { x, y } = dataOf(entry, seed);
  const options = { type: "C-classification", kernel: "radial", tolerance: 0.001, ...entry.options };
  const job = { task, x, y, options, grid, probe: probe?.(entry, seed) ?? x.slice(0, 500) };

  const unscaled = { ...options, scale: false };
  const ours = run(() => svm.train(x, y, unscaled), job, svm);
  const row = { cells: { "ours, ms": ours.ms } };
  let fastest = Infinity;
  for (const name of entry.peers) {
    // Only the faster peer counts, so one that is far behind is not waited for.
    const limit = Math.min(peerLimit, 2 * fastest + 6000);
    const theirs = await askPeer(name, job, { limit, reuse: reusePeers });
    row.cells[name] = theirs.unfinished ? "unfinished" : theirs.ms * peerFactor;
    if (theirs.unfinished) continue;
    fastest = Math.min(fastest, theirs.ms * peerFactor);
    const difference = disagreement(ours, theirs, options);
    if (difference) row.fault = `${name}: ${difference}`;
  }
  if (native && task === "train") row.cells["ours, native"] = timeNative(native, job);
  if (fastest < Infinity) row.ratio = fastest / ours.ms;
  return row;
}
