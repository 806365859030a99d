import { range, shuffler } from "d3-array";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { randomSource } from "../shapes.mjs";
import { expectClose, svm } from "./support/library.ts";
import { classPairs, expectOptimal } from "./support/oracle.ts";
import { clouds, convexKernels, forAll, problems, trainFeasible, types } from "./support/problems.ts";
import { cats } from "./support/tables.ts";

const tightly = (type, kernels = convexKernels) =>
  problems(type, kernels, { tolerance: fc.constant(1e-7), cost: fc.constantFrom(1, 0.1, 10) });

const expectSameF = (a, b, x) => expectClose(a.decisionValues(x), b.decisionValues(x), 0.001);

/** What a user does between two trainings. */
const edits = {
  "a point moves": ({ x, y, options }) => ({
    x: x.with(
      3,
      x[3].map((value) => value + 0.4),
    ),
    y,
    options,
  }),
  "a point is erased": ({ x, y, options }) => ({ x: x.toSpliced(2, 1), y: y?.toSpliced(2, 1), options }),
  "a point is added": ({ x, y, options }) => ({
    x: [x[0].map(Math.sin), ...x],
    y: y && [y[1], ...y],
    options,
  }),
  "a target changes": ({ x, y, options }) => ({ x, y: y?.with(0, y[1]), options }),
  "the cost falls": ({ x, y, options }) => ({ x, y, options: { ...options, cost: options.cost / 3 } }),
  "nu changes": ({ x, y, options }) => ({ x, y, options: { ...options, nu: options.nu * 0.9 } }),
  "gamma changes": ({ x, y, options }) => ({ x, y, options: { ...options, gamma: options.gamma * 0.7 } }),
  "the kernel changes": ({ x, y, options }) => ({ x, y, options: { ...options, kernel: "radial" } }),
};

describe.for(types)("%s", (type) => {
  test("does not depend on the order of the rows", () => {
    forAll(tightly(type), ({ data, options }) => {
      const { x, y } = clouds(data);
      const order = shuffler(randomSource(data.seed).uniform)(range(x.length));
      const reorder = (values) => values && order.map((row) => values[row]);
      const model = trainFeasible(x, y, options);
      expectSameF(svm.train(reorder(x), reorder(y), options), model, x);
    });
  });

  test.for(Object.keys(edits))("gives the cold answer from a warm start after %s", (edit) => {
    const check = ({ data, options }) => {
      const before = { ...clouds(data), options };
      const warmStart = trainFeasible(before.x, before.y, options);
      const { x, y, options: changed } = edits[edit](before);
      const cold = trainFeasible(x, y, changed);
      expectSameF(svm.train(x, y, { ...changed, warmStart }), cold, x);
    };
    forAll(tightly(type), check, 15);
  });

  test("stays optimal through a long drag, each frame warm from the last", () => {
    const { x, y } = clouds({ type, rows: 120 });
    const options = { type, gamma: 2, cost: 10, scale: false };
    let model = svm.train(x, y, options);
    for (const frame of range(60)) {
      x[0] = [Math.cos(frame / 5), Math.sin(frame / 7)];
      model = svm.train(x, y, { ...options, warmStart: model });
      expectOptimal(model, x, y);
    }
  });

  test("does not change when all the data shift", () => {
    // A linear one-class model separates the data from the origin, so a shift does change it.
    const kernels = type === "one-classification" ? ["radial"] : ["radial", "linear"];
    forAll(
      fc.tuple(tightly(type, kernels), fc.constantFrom(3, -2e4, 1.7e9)),
      ([{ data, options }, shift]) => {
        const { x: unrounded, y } = clouds(data);
        // Multiples of 1/1024 shift without rounding.
        const x = unrounded.map((point) => point.map((value) => Math.round(1024 * value) / 1024));
        const shifted = x.map((point) => point.map((value) => value + shift));
        const expected = trainFeasible(x, y, options).decisionValues(x);
        expectClose(svm.train(shifted, y, options).decisionValues(shifted), expected, 0.001);
      },
    );
  });
});

test.for(["C-classification", "nu-classification"])(
  "%s only turns f's sign when classes are renamed",
  (type) => {
    forAll(tightly(type), ({ data, options }) => {
      const { x, y } = clouds(data);
      const values = trainFeasible(x, y, options).decisionValues(x);
      const reversed = svm
        .train(
          x,
          y.map((label) => -label.codePointAt(0)),
          options,
        )
        .decisionValues(x);
      const pairs = classPairs(data.classes);
      const last = data.classes - 1;
      const mirrors = pairs.map(([a, b]) => pairs.findIndex(([c, d]) => c === last - b && d === last - a));
      expectClose(
        values,
        x.flatMap((_, row) => mirrors.map((machine) => -reversed[row * pairs.length + machine])),
        0.001,
      );
    });
  },
);

test.for([
  { kernel: "sigmoid", gamma: 2 },
  { kernel: "polynomial", coef0: -1 },
])("an indefinite kernel ignores a warm start, and has no margin: %j", (options) => {
  const warm = svm.train(cats.x, cats.y, {
    ...options,
    warmStart: svm.train(cats.x, cats.y, { ...options, cost: 50 }),
  });
  expect(warm.machines).toEqual(svm.train(cats.x, cats.y, options).machines);
  expect(warm.machines[0].margin).toBeNull();
});

test("a warm start from an unrelated model does no harm", () => {
  const others = types.map((type) => {
    const { x, y } = clouds({ type, rows: 200, classes: 3 });
    return svm.train(x, y, { type });
  });
  for (const warmStart of others) expectOptimal(svm.train(cats.x, cats.y, { warmStart }), cats.x, cats.y);
});
