// Cases without a peer.
import { range } from "d3-array";
import { dataOf } from "./tables.mjs";
import { time } from "./timing.mjs";

const frames = 8;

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

export async function footprint(entry, { load, seed }) {
  const { x, y } = dataOf(entry, seed);
  // Wasm memory never shrinks, so each case needs an engine of its own.
  const svm = await load();
  const { ms, value } = time(() => svm.train(x, y, { ...entry.options, scale: false }));
  const megabytes = svm.memory() / 2 ** 20;
  return { cells: { "ours, ms": ms, "memory, MB": megabytes, support: value.support.length }, megabytes };
}
