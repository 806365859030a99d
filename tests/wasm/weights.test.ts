import fc from "fast-check";
import { expect, test } from "vitest";
import { expectClose, expectError, svm } from "./support/library.ts";
import { clouds, convexKernels, forAll, problems } from "./support/problems.ts";

test.each(["C-classification", "eps-regression"])(
  "with a fixed scaling, a weight is that many copies of a row: %s",
  (type) => {
    const check = ([{ data, options }, shift]) => {
      const { x, y } = clouds(data);
      const weights = x.map((_, row) => (row < 4 ? 3 : (row * row + shift) % 5));
      const fixed = { ...options, scale: svm.scaling(x, y, options), tolerance: 1e-7 };
      const copies = (list) => list.flatMap((item, row) => Array(weights[row]).fill(item));
      const [weighted, copied] = [
        svm.train(x, y, { ...fixed, weights }),
        svm.train(copies(x), copies(y), fixed),
      ];
      const objectives = ({ machines }) => machines.map(({ objective }) => objective);
      expectClose(objectives(weighted), objectives(copied), 1e-5);
      expectClose(weighted.decisionValues(x), copied.decisionValues(x), 1e-3);
    };
    forAll(fc.tuple(problems(type, convexKernels, { cost: fc.constantFrom(0.3, 5) }), fc.nat(4)), check, 25);
  },
);

const { x, y } = clouds({ rows: 30 });

test("a row's bound is the cost times its weight and its class's, also after saving", () => {
  const weights = x.map((_, row) => row / 10);
  const model = svm.train(x, y, { cost: 2, weights, classWeights: { b: 3 } });
  const { bound, alpha, cases, gap } = svm.optimality(svm.fromJSON(JSON.stringify(model)), x, y);
  expectClose(
    bound,
    weights.map((weight, row) => 2 * weight * (y[row] === "b" ? 3 : 1)),
    1e-12,
  );
  expectClose(
    alpha.filter((_, row) => cases[row] === 2),
    bound.filter((_, row) => cases[row] === 2),
    1e-12,
  );
  expect(gap).toBeCloseTo(0, 1);
});

test("a row of weight 0 does not stand in the way of a hard margin", () => {
  const model = svm.train([[0], [2], [2]], [..."aba"], {
    kernel: "linear",
    cost: Infinity,
    scale: false,
    weights: [1, 1, 0],
  });
  expectClose(model.decisionValues([[0], [2]]), [-1, 1], 1e-3);
});

test("folds keep their rows' weights", () => {
  const weights = y.map((label) => (label === "a" ? 20 : 0.05));
  const folds = (options) => svm.train(x, y, { cross: 5, ...options }).crossValidation.folds;
  expect(folds({ weights })).toEqual(folds({ classWeights: { a: 20, b: 0.05 } }));
  expect(folds({ weights })).not.toEqual(folds({}));
});

test("balanced class weights are rows / (classes × the class's rows)", () => {
  const labels = x.map((_, row) => (row < 5 ? "a" : row < 15 ? "b" : "c"));
  expectClose(svm.train(x, labels, { classWeights: "balanced" }).classWeights, [2, 1, 2 / 3], 1e-15);
});

test("bad weights are refused, and so are the types that take none", () => {
  const ones = Array(30).fill(1);
  for (const type of ["nu-classification", "one-classification", "nu-regression"]) {
    expectError(() => svm.train(x, ones.with(0, 2), { type, weights: ones }), "invalid-input", "weights");
  }
  for (const bad of [-1, NaN, Infinity]) {
    expect(expectError(() => svm.train(x, y, { weights: ones.with(7, bad) }), "invalid-input").rows).toEqual([
      7,
    ]);
  }
  for (const weights of [[], [1], ones.map(() => 0), y.map((label) => +(label === "a")), "balanced"]) {
    expectError(() => svm.train(x, y, { weights }), "invalid-input", "weights");
  }
});
