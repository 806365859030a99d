import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { expectClose, expectError, svm } from "./support/library.ts";

const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
const total = (values) => values.reduce((sum, value) => sum + value, 0);
const seeded = { seed: 5, numRuns: 60 };

/** Worked by hand: w = (1, −1), b = −1 and α = (½, ½, 1, 0). */
const X = [
  [0, 0],
  [2, 2],
  [2, 0],
  [3, 0],
];
const Y = ["a", "a", "b", "b"];
const byHand = svm.train(X, Y, { kernel: "linear", cost: Infinity, scale: false, tolerance: 1e-9 });

/** Overlapping classes, well away from the origin, with a target for regression. */
function cloud(size, classes = 2) {
  const x = Array.from({ length: size }, (_, n) => [
    5 + Math.sin(7 * n) + 0.6 * (n % classes),
    -3 + 2 * Math.cos(3 * n * n),
  ]);
  return {
    x,
    labels: x.map((_, n) => "abc"[n % classes]),
    targets: x.map(([a, b], n) => 10 * a - b * b + Math.sin(n)),
  };
}

const { x, labels, targets } = cloud(45);
const TASKS = [
  ["C-classification", labels, { cost: 3, classWeights: { a: 2 } }],
  ["nu-classification", labels, { nu: 0.85 }],
  ["one-classification", null, { nu: 0.3 }],
  ["eps-regression", targets, { cost: 2 }],
  ["nu-regression", targets, { cost: 2 }],
];
const KERNELS = [{ kernel: "linear" }, { kernel: "radial", gamma: 2 }, { kernel: "polynomial", coef0: 1 }];

describe("the example worked by hand", () => {
  test("has its α, y·f, w, b and objectives", () => {
    const { alpha, score, slack, cases, biases, primal, dual } = svm.optimality(byHand, X, Y);
    expectClose(alpha, [0.5, 0.5, 1, 0], 1e-8);
    expectClose(score, [1, 1, 1, 2], 1e-8);
    expectClose(slack, [0, 0, 0, 0], 1e-8);
    expect([...cases]).toEqual([1, 1, 1, 0]);
    expectClose(biases, [-1, -1, -1, -2], 1e-8);
    expectClose([primal, dual], [1, 1], 1e-8);
    expectClose(svm.normal(byHand), [1, -1], 1e-8);
  });

  test("has its Q and its shares, measured from the true origin", () => {
    expectClose(
      svm.dualMatrix(byHand, X, [-1, -1, 1, 1]),
      [0, 0, 0, 0, 0, 8, -4, -6, 0, -4, 4, 6, 0, -6, 6, 9],
      1e-12,
    );
    const { kernel, shares, f } = svm.shares(byHand, [4, 1]);
    expectClose([...kernel, ...shares, f], [0, 10, 8, 0, -5, 8, 2], 1e-8);
  });
});

describe.each(TASKS)("%s", (type, y, own) => {
  test.each(KERNELS)("closes its gap and adds its shares up to f, with $kernel", (kernel) => {
    const scale = type !== "one-classification";
    const model = svm.train(x, y, { type, ...own, ...kernel, scale, tolerance: 1e-6 });
    const { primal, dual, gap, cases, biases, alpha, bound, slack } = svm.optimality(model, x, y);
    const { bias, objective } = model.machines[0];
    expectClose([primal], [dual], 1e-3);
    expect(gap).toBeCloseTo(primal - dual, 9);
    if (!type.startsWith("nu")) expectClose([dual], [-objective], 1e-6);
    cases.forEach((kind, n) => {
      if (kind === 1) expectClose([biases[n]], [bias], 1e-4);
      if (kind === 2) expectClose([alpha[n]], [bound[n]], 1e-9);
      else expect(slack[n]).toBeLessThan(1e-4);
    });

    const place = [5.2, -2.5];
    const { center, scale: unit } = model.scaling.target ?? { center: 0, scale: 1 };
    const sum = total(svm.shares(model, place).shares) + bias;
    expectClose([center + unit * sum], [...model.decisionValues([place])], 1e-7);
  });
});

test("the gap is open before SMO has finished, and stepping ends at training's f", () => {
  const options = { gamma: 2, cost: 3 };
  const steps = [...svm.steps(x, labels, options)];
  const gaps = steps.map(({ model }) => svm.optimality(model, x, labels).gap);
  expect(Math.min(...gaps)).toBeGreaterThan(-1e-9);
  expect(gaps[0]).toBeGreaterThan(50);
  expect(gaps.at(-1)).toBeLessThan(45 * 3 * 0.001);
  expectClose(
    steps.at(-1).model.decisionValues(x),
    [...svm.train(x, labels, options).decisionValues(x)],
    0.005,
  );
});

test("each pair of classes has the conditions of that pair trained alone", () => {
  const three = cloud(45, 3);
  const options = { scale: false, tolerance: 1e-8 };
  const { rows, alpha, y } = svm.optimality(
    svm.train(three.x, three.labels, options),
    three.x,
    three.labels,
    1,
  );
  expect([...rows]).toEqual([...three.x.keys()].filter((n) => n % 3 !== 1));
  const [ownX, ownY] = [three.x, three.labels].map((list) => [...rows].map((row) => list[row]));
  const { support, coefficients } = svm.train(ownX, ownY, options).machines[0];
  expectClose(
    alpha.map((value, n) => value * y[n]),
    ownX.map((_, n) => coefficients[support.indexOf(n)] ?? 0),
    1e-5,
  );
});

test("an indefinite kernel has conditions but no gap and no transform", () => {
  const model = svm.train(x, labels, { kernel: "sigmoid" });
  const { alpha, gap, primal } = svm.optimality(model, x, labels);
  expect([alpha.length, gap, primal]).toEqual([45, undefined, undefined]);
  expectError(() => svm.expand([1], [2], { kernel: "sigmoid" }), "invalid-input", /inner product/);
});

describe("the transform", () => {
  const number = (min, max) => fc.integer({ min: 100 * min, max: 100 * max }).map((value) => value / 100);
  const pair = fc
    .array(fc.tuple(number(-1, 1), number(-1, 1)), { minLength: 1, maxLength: 4 })
    .map((columns) => [0, 1].map((side) => columns.map((column) => column[side])));

  test("has K as its inner product, and as many features as were counted", () => {
    const transform = fc.record({
      kernel: fc.constantFrom("linear", "quadratic", "polynomial"),
      gamma: number(0.1, 2),
      coef0: fc.oneof(fc.constant(0), number(0, 2)),
      degree: fc.integer({ min: 1, max: 6 }),
    });
    fc.assert(
      fc.property(pair, transform, ([a, b], options) => {
        const s = dot(a, b);
        const k = {
          linear: s,
          quadratic: 1 + s + s * s,
          polynomial: (options.coef0 + options.gamma * s) ** options.degree,
        }[options.kernel];
        const { first, second, product, kernel } = svm.expand(a, b, options);
        expectClose([dot(first, second), product, kernel], [k, k, k], 1e-9);
        expect(svm.effort(a.length, options).features).toBe(first.length);
      }),
      seeded,
    );
  });

  test("of the Gaussian closes on it", () => {
    fc.assert(
      fc.property(pair, ([a, b]) => {
        const { first, second } = svm.expand(a, b, { kernel: "radial", gamma: 0.5, degree: 20 });
        expectClose(
          [dot(first, second)],
          [Math.exp(-0.5 * total(a.map((value, at) => (value - b[at]) ** 2)))],
          1e-7,
        );
      }),
      { ...seeded, numRuns: 15 },
    );
  });

  test("is written as in the lecture", () => {
    expect([...svm.expand([2, 3], [0, 0], { kernel: "quadratic" }).first]).toEqual([1, 2, 3, 4, 6, 6, 9]);
    const weighted = svm.expand([2, 3], [0, 0], { kernel: "polynomial", degree: 2, coef0: 1, gamma: 8 });
    expectClose(weighted.weights, [1, 4, 4, 8, 8, 8, 8], 1e-12);
    expect(weighted.factors).toEqual([[], [0], [1], [0, 0], [0, 1], [1, 0], [1, 1]]);
    const gaussian = [1, 2, 2, 4 / 3].map((square, i) => Math.exp(-0.25) * Math.sqrt(square) * 0.5 ** i);
    expectClose(svm.expand([0.5], [0], { kernel: "radial", gamma: 1, degree: 3 }).first, gaussian, 1e-12);
    expect(svm.effort(100, { kernel: "polynomial", degree: 3, coef0: 1 })).toEqual({
      features: 176_851,
      direct: 530_553,
      trick: 103,
    });
  });
});

test("the lift is f's second-order part, over a plane that makes up the rest", () => {
  const model = svm.train(x, labels, { kernel: "quadratic" });
  const { center, scale } = model.scaling;
  const scaled = x.map((row) => row.map((value, c) => (value - center[c]) / scale[c]));
  const { support, coefficients, bias } = model.machines[0];
  const sum = (term) => total(support.map((row, k) => coefficients[k] * term(scaled[row])));
  const expected = scaled.flatMap((z) => [sum((v) => dot(v, z) ** 2), -bias - sum((v) => 1 + dot(v, z))]);
  expectClose(svm.lift(model, x), expected, 1e-7);
});

test("a question that does not fit the model is refused by name", () => {
  const radial = svm.train(X, Y);
  expectError(() => svm.optimality(byHand, X.slice(1), Y.slice(1)), "invalid-input", /trained on/);
  expectError(() => svm.shares(byHand, [1, 2], 1), "invalid-input", /machine/);
  expectError(() => svm.normal(radial), "invalid-input", /linear/);
  expectError(() => svm.lift(radial, X), "invalid-input", /quadratic/);
  expectError(() => svm.dualMatrix(radial, X, [1]), "invalid-input", /4 rows/);
  const wide = new Array(100).fill(1);
  expectError(() => svm.expand(wide, wide, { kernel: "polynomial", degree: 5 }), "too-large", /features/);
});
