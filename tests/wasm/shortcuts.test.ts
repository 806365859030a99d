// The solver's routes for very many rows and very many classes end at the same optimum as any other.
import { range } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { expectClose, svm } from "./support/library.ts";
import { expectOptimal } from "./support/oracle.ts";
import { clouds, forAll, kernels, trainFeasible, types } from "./support/problems.ts";

test.for(types)(
  "%s of many rows, which starts from merged neighbours, finds the f of a plain solve",
  (type) => {
    const { x, y } = clouds({ type, rows: 4200, columns: type.endsWith("regression") ? 1 : 2 });
    const options = { type, nu: 0.3, tolerance: 1e-5 };
    // A warm start is never coarsened.
    const warmStart = svm.train(x.slice(0, 3900), y?.slice(0, 3900) ?? null, options);
    const [cold, warm] = [svm.train(x, y, options), svm.train(x, y, { ...options, warmStart })];
    expect(cold.machines[0].objective / warm.machines[0].objective).toBeCloseTo(1, 4);
    expectClose(cold.decisionValues(x.slice(0, 200)), warm.decisionValues(x.slice(0, 200)), 0.002);
  },
);

test("each small pair of many classes is optimal, with repeated rows too", () => {
  const problems = fc.record({
    data: fc.record({
      rows: fc.integer({ min: 8, max: 60 }),
      columns: fc.integer({ min: 1, max: 6 }),
      seed: fc.nat(1e6),
    }),
    rounded: fc.boolean(),
    options: fc.record({
      type: fc.constantFrom("C-classification", "nu-classification"),
      kernel: fc.constantFrom(...kernels),
      cost: fc.constantFrom(0.05, 1, 1000),
    }),
  });
  forAll(problems, ({ data, rounded, options }) => {
    const { x, y } = clouds({ ...data, classes: 6, spread: 0.3 });
    const points = rounded ? x.map((row) => row.map((value) => Math.round(3 * value))) : x;
    expectOptimal(trainFeasible(points, y, options), points, y);
  });
});

test("among many classes, repeated rows still share their α among as few as can hold it", () => {
  const x = range(18).map((row) => [2 * Math.floor(row / 3)]);
  const [machine] = svm.train(x, x.flat(), { kernel: "linear", cost: 0.4, scale: false }).machines;
  // By hand, each side needs α = ½: one row at the bound and one with the rest.
  expectClose(
    machine.coefficients.toSorted((a, b) => a - b),
    [-0.4, -0.1, 0.1, 0.4],
    1e-9,
  );
});

test("a merged problem that is as hard as the whole is given up, and the whole is still solved", () => {
  const { x, y } = clouds({ rows: 4200, spread: 1 });
  const repeated = x.map((_, row) => x[row % 1400]);
  const options = { gamma: 100, scale: false };
  const model = svm.train(repeated, y, options);
  // Three copies of each row are one row with three times the cost.
  const once = svm.train(x.slice(0, 1400), y.slice(0, 1400), { ...options, cost: 3 });
  expect(model.machines[0].objective / once.machines[0].objective).toBeCloseTo(1, 4);
});

test("the fitted classes, most of which come from the certificate, are those that predicting gives", () => {
  const problems = fc.record({
    data: fc.record({ classes: fc.integer({ min: 2, max: 6 }), seed: fc.nat(1e6) }),
    options: fc.record({
      kernel: fc.constantFrom(...kernels),
      cost: fc.constantFrom(0.05, 1, 100),
      tolerance: fc.constantFrom(0.001, 0.4, 1),
    }),
    weighted: fc.boolean(),
  });
  forAll(problems, ({ data, options, weighted }) => {
    const { x, y } = clouds({ ...data, rows: 90, columns: 2, spread: 1 });
    const weights = weighted ? range(90).map((row) => row % 7) : undefined;
    const model = svm.train(x, y, { ...options, weights });
    expect(model.fitted).toEqual(model.predict(x));
  });
});
