// Tables of pixels and counts, whose products are sums of integers, and wide rows on their way in and out.
import { cross, range } from "d3-array";
import { expect, test } from "vitest";
import { randomTable } from "../bench/random-tables.mjs";
import { expectClose, svm } from "./support/library.ts";
import { evaluate, expectOptimal } from "./support/oracle.ts";
import { types } from "./support/problems.ts";

function pixels(rows, options) {
  const { x, y } = randomTable({ rows, columns: 203, texture: "correlated", options }, 3);
  const shade = (value) => Math.min(255, Math.max(0, Math.round(100 + 60 * value))) / 255;
  return { x: x.map((row) => row.map(shade)), y: options.type === "one-classification" ? null : y };
}

test.for(cross(types, ["radial", "linear", "polynomial"]))(
  "%s of pixels is optimal: %s",
  ([type, kernel]) => {
    const options = { type, kernel, gamma: 0.03, coef0: 1, nu: 0.4, scale: false };
    const { x, y } = pixels(90, options);
    expectOptimal(svm.train(x, y, options), x, y);
  },
);

test("pixels whose kernel values do not fit in the cache are optimal", () => {
  const options = { gamma: 0.05, scale: false, cacheSize: 1 };
  const { x, y } = pixels(700, options);
  expectOptimal(svm.train(x, y, options), x, y);
});

test.for(["radial", "polynomial"])(
  "a %s model of pixels predicts points on and off their lattice",
  (kernel) => {
    const { x, y } = pixels(160, {});
    const model = svm.train(x.slice(0, 80), y.slice(0, 80), { kernel, gamma: 0.03, coef0: 1, scale: false });
    const onLattice = x.slice(80);
    const nudged = (every) =>
      onLattice.map((row, at) => (at % every === every - 1 ? row.with(5, 0.123456) : row));
    for (const points of [onLattice, nudged(1), nudged(50)]) {
      const slow = points.map((point) => evaluate(model, model.machines[0], x, point).f);
      expectClose(model.decisionValues(points), slow, 1e-9);
      expect(model.predict(points)).toEqual(slow.map((f) => Number(f > 0)));
    }
  },
);

test("a wide model's support vectors are the rows as they were when it was trained", () => {
  const { x, y } = pixels(40, {});
  const original = structuredClone(x);
  const model = svm.train(x, y);
  for (const row of x) row.fill(0);
  expect(model.toJSON().supportVectors).toEqual(model.support.map((row) => original[row]));
});

test.for(range(16, 23))("text in column %i of a wide row is named", (column) => {
  const x = range(3).map((row) => range(23).map((at) => row * at));
  x[1][column] = "7";
  expect(() => svm.train(x, [0, 1, 0])).toThrow(`In row 1 of x (from 0), column ${column}`);
});

test.for([2, 5])(
  "the fitted labels of %i overlapping classes are the predictions for the rows",
  (classes) => {
    const { x, y } = randomTable({ rows: 200, columns: 20, classes, noise: 1.5, options: {} }, 4);
    const model = svm.train(x, y, { kernel: "linear", cost: 0.3 });
    expect(model.support.length).toBeLessThan(x.length);
    expect(model.fitted).not.toEqual(y);
    expect(model.fitted).toEqual(model.predict(x));
  },
);
