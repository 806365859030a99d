// Cases without a peer.
import { max, range } from "d3-array";
import { dataOf } from "./tables.mjs";
import { time, timeOnce } from "./timing.mjs";

const frames = 8;
/** In milliseconds, for one training. */
const GIVE_UP = 30_000;

/** Each edit gives the frames of a gesture that ends where it began, so that it can be repeated. */
const edits = {
  point(x, options, model) {
    const dragged = model.support[0];
    const [u, v] = x[dragged];
    return range(1, frames + 1).map((frame) => {
      const angle = (2 * Math.PI * frame) / frames;
      return { x: x.with(dragged, [u + 0.1 * Math.sin(angle), v + 0.1 * (1 - Math.cos(angle))]), options };
    });
  },
  cost: (x, options) =>
    range(1, frames + 1).map((frame) => ({
      x,
      options: { ...options, cost: options.cost * 1.05 ** Math.min(frame, frames - frame) },
    })),
};

export function resolve(entry, { svm, seed }) {
  const { x, y } = dataOf(entry, seed);
  const options = { ...entry.options, scale: false };
  let model = svm.train(x, y, options);
  const gesture = edits[entry.edit](x, options, model);
  const cold = time(() => gesture.map((frame) => svm.train(frame.x, y, frame.options)));
  const warm = time(() => {
    for (const frame of gesture) model = svm.train(frame.x, y, { ...frame.options, warmStart: model });
  });
  const [coldValues, warmValues] = [cold.value.at(-1), model].map((last) =>
    last.decisionValues(x.slice(0, 200)),
  );
  const differs = warmValues.some(
    (f, row) => !(Math.abs(f - coldValues[row]) < 0.05 * Math.max(1, Math.abs(f))),
  );
  return {
    cells: { "warm, ms": warm.ms / frames, cold: cold.ms / frames },
    ratio: cold.ms / warm.ms,
    fault: differs && "the warm and cold models differ",
  };
}

/** Trains on ten thousand, a hundred thousand and a million rows. `growth` is the worse of the two steps. */
export async function growth(entry, { load, seed }) {
  const all = dataOf(entry, seed);
  // Wasm memory never shrinks, so each case needs an engine of its own.
  const svm = await load();
  let stopped = false;
  let first;
  const [small, middle, large] = [100, 10, 1].map((part) => {
    const [x, y] = [all.x, all.y].map((list) => list.slice(0, entry.rows / part));
    const train = () => svm.train(x, y, { ...entry.options, scale: false, timeLimit: GIVE_UP });
    // The first training of each size also pays for the memory to grow.
    first = timeOnce(train);
    stopped ||= first.value.status === "stopped";
    return time(train).ms;
  });
  const growth = Math.max(middle / small, large / middle);
  const megabytes = svm.memory() / 2 ** 20;
  return {
    cells: {
      "a hundredth, ms": small,
      "a tenth": middle,
      all: large,
      growth,
      "all, at first": first.ms,
      "memory, MB": megabytes,
    },
    growth,
    fault: stopped && `unfinished after ${GIVE_UP / 1000} s`,
  };
}

/** The ratio is the time to predict a view's pixels over the time of a vote `field`. */
export function votes(entry, { svm, seed }) {
  const { x, y } = dataOf(entry, seed);
  const model = svm.train(x, y, { ...entry.options, scale: false });
  const side = 96;
  const centre = (index) => -2 + (4 * (index + 0.5)) / side;
  const pixels = range(side * side).map((at) => [centre(at % side), -centre(Math.floor(at / side))]);
  const field = time(() =>
    model.field({ x: [-2, 2], y: [-2, 2], width: side, height: side, output: "vote" }),
  );
  const predict = time(() => model.predict(pixels));
  const differing = predict.value.filter((label, at) => label !== field.value[at]).length;
  return {
    cells: { "field, ms": field.ms, predict: predict.ms },
    ratio: predict.ms / field.ms,
    fault: differing > 0.02 * pixels.length && `${differing} pixels differ`,
  };
}

export function typedShade(entry, { svm, seed }) {
  const { x, y } = dataOf(entry, seed);
  const training = time(() => svm.train(x, y, entry.options));
  const model = training.value;
  const [width, height] = [800, 600];
  const field = time(() => model.field({ x: [-4, 4], y: [-3, 3], width, height }));
  const pixels = new Float64Array(2 * width * height).map((_, at) =>
    at % 2 ? 3 - (Math.floor(at / 2 / width) + 0.5) / 100 : (((at / 2) % width) + 0.5) / 100 - 4,
  );
  const exact = timeOnce(() => model.decisionValues(pixels));
  const error = max(exact.value, (f, at) => Math.abs(field.value[at] - f) / Math.max(1, Math.abs(f)));
  return {
    cells: {
      "training, ms": training.ms,
      "field, ms": field.ms,
      "each pixel": exact.ms,
      error: error.toExponential(1),
    },
    ratio: exact.ms / field.ms,
    fault: !(error <= 0.001) && `the field is out by ${error}`,
  };
}
