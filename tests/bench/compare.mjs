// Cases that we and the peers both run.
import { max, mean, median, range } from "d3-array";
import { output } from "../../scripts/shell.mjs";
import { timeNative } from "./native.mjs";
import { askPeer } from "./peers.mjs";
import { dataOf } from "./tables.mjs";
import { time, timeOnce } from "./timing.mjs";

const peerLimit = 6000;
const view = { x: [-3.2, 3.2], y: [-2.4, 2.4], width: 800, height: 600 };
// A step that is prime to the width spreads the sample over the columns.
const sampledPixels = range(0, view.width * view.height, 241);

function pixelCentre(pixel) {
  const along = ([from, to], index, count) => from + ((to - from) * (index + 0.5)) / count;
  const [row, column] = [Math.floor(pixel / view.width), pixel % view.width];
  return [along(view.x, column, view.width), along(view.y, view.height - 1 - row, view.height)];
}

/** Many training rows lie exactly on a one-class boundary, and fall either way. */
const nearRows = (x) => x.slice(0, 200).map((row) => row.map((value) => 0.97 * value));

/** `probe` gives the points that the peers predict, and `run` times our side. */
const tasks = {
  train: {
    run(train, { probe }) {
      const { ms, value } = time(train);
      return { ms, predictions: value.predict(probe) };
    },
  },
  first: {
    peerTask: "train",
    run(_, { x, y, options, probe }) {
      const input = JSON.stringify({ x, y, options: { ...options, scale: false }, probe });
      const stdio = ["pipe", "pipe", "inherit"];
      const answer = output(process.execPath, ["tests/bench/first-calls.mjs"], { input, stdio });
      const { loading, times, predictions } = JSON.parse(answer);
      return {
        ms: median(times),
        first: times[0],
        predictions,
        cells: { "load, ms": loading, "very first, ms": times[0] },
      };
    },
  },
  predict: {
    probe: (entry, seed) =>
      dataOf({ ...entry, rows: entry.queries }, entry.data === "random" ? seed : seed + 1).x,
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

/** Our time and answer, or why there is none. A random problem may have no model at all. */
function ourRun(entry, job, svm) {
  const options = {
    ...job.options,
    scale: false,
    ...(entry.random && { timeLimit: 5 * (entry.limit ?? peerLimit) }),
  };
  const train = () => {
    const model = svm.train(job.x, job.y, options);
    if (model.status === "stopped") throw Object.assign(new Error("stopped"), { code: "stopped" });
    return model;
  };
  const { ms, value } = timeOnce(() => {
    try {
      return tasks[entry.task].run(train, job, svm);
    } catch (error) {
      if (!entry.random || !error.code) throw error;
      return { refusal: error.code };
    }
  });
  return { ms, ...value };
}

export async function compare(entry, { svm, seed, reusePeers, native }) {
  const { task, grid, limit = peerLimit } = entry;
  const { probe, peerTask = task, peerFactor = 1 } = tasks[task];
  const { x, y } = dataOf(entry, seed);
  const options = { type: "C-classification", kernel: "radial", tolerance: 0.001, ...entry.options };
  const job = { task: peerTask, x, y, options, grid, probe: probe?.(entry, seed) ?? nearRows(x) };

  const ours = ourRun(entry, job, svm);
  const row = {
    cells: { ...ours.cells, "ours, ms": ours.ms },
    remark: ours.refusal && `ours: ${ours.refusal}`,
  };
  let fastest = Infinity;
  for (const name of entry.peers) {
    row.cells[name] = "";
    // Only the faster peer counts. Past this, libsvm-js has always been the slower, and waiting takes minutes.
    if (fastest > 250 && fastest < Infinity) continue;
    if (name === "libsvm-js" && options.type !== "C-classification") continue;
    // Both are LIBSVM. Where its float32 cache keeps one from converging, the other's stop proves nothing.
    if (row.cells["scikit-learn"] === "out of iterations") continue;
    const theirs = await askPeer(name, job, { limit, reuse: reusePeers });
    row.cells[name] = theirs.unfinished || theirs.ms * peerFactor;
    if (theirs.unfinished) continue;
    fastest = Math.min(fastest, theirs.ms * peerFactor);
    const difference = !ours.refusal && disagreement(ours, theirs, options);
    // Random problems include ties, flat optima and indefinite kernels, where two right answers differ.
    if (difference) row[entry.random ? "remark" : "fault"] = `${name}: ${difference}`;
  }
  if (native && task === "train" && !entry.random) row.cells["ours, native"] = timeNative(native, job);
  if (fastest < Infinity) row.ratio = fastest / ours.ms;
  if (ours.first) row.firstRatio = fastest / ours.first;
  return row;
}
