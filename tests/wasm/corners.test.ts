// The ends of the page's sliders. Each gives an optimum, or an error for which there is a cause.
import { cross, max, sum } from "d3-array";
import { describe, expect, test } from "vitest";
import { generate } from "../shapes.mjs";
import { attempt, svm } from "./support/library.ts";
import { expectOptimal } from "./support/oracle.ts";
import { clouds, types } from "./support/problems.ts";
import { iris } from "./support/tables.ts";

const gammas = [0.01, 1, 1000];
const kernelCorners = [
  { kernel: "linear" },
  { kernel: "quadratic" },
  ...gammas.map((gamma) => ({ kernel: "radial", gamma })),
  ...cross(gammas, [-1, 1], (gamma, coef0) => ({ kernel: "sigmoid", gamma, coef0 })),
  ...cross(gammas, [1, 3, 10], [0, 1], (gamma, degree, coef0) => ({
    kernel: "polynomial",
    gamma,
    degree,
    coef0,
  })),
];

function largestKernelValue(x, { kernel, gamma, degree, coef0 }) {
  const normSquared = max(x, (point) => Math.hypot(...point) ** 2);
  const values = {
    linear: normSquared,
    quadratic: (1 + normSquared) ** 2,
    polynomial: (coef0 + gamma * normSquared) ** degree,
  };
  return values[kernel] ?? 1;
}

/**
 * A C-classification is the ν-classification for ν = Σα / NC, with the margin ρ = 1 / C, and ρ grows with ν.
 * So a ν may be refused only if it is below that of a C that float64 resolves with ease.
 */
function expectNoMargin({ x, y }, options, error) {
  expect(["infeasible-nu", "ill-conditioned"]).toContain(error.code);
  const train = (changes) => svm.train(x, y, { ...options, scale: false, ...changes });
  const advised = error.remedies.find(({ to }) => to !== undefined);
  if (advised) expectOptimal(train({ nu: advised.to }), x, y);
  // Nothing as sure holds for the sigmoid, but at ν near 1 it need only tell the clouds' means apart.
  if (options.kernel === "sigmoid") return expect([options.nu, advised?.option]).toEqual([0.01, "nu"]);
  const cost = 1e8 / (x.length * largestKernelValue(x, options));
  const model = train({ type: "C-classification", cost });
  expectOptimal(model, x, y);
  expect(options.nu).toBeLessThan(sum(model.machines[0].coefficients, Math.abs) / (x.length * cost));
}

function expectOptimumOrCause({ x, y }, options) {
  const { value, error } = attempt(() => svm.train(x, y, { ...options, scale: false }));
  if (value) return expectOptimal(value, x, y);
  if (options.type === "nu-classification") return expectNoMargin({ x, y }, options, error);
  // No sum in f is larger than N·C·K, so float64 resolves the tolerance while that is far below 0.001/2⁻⁵².
  const largestSum = x.length * (options.cost ?? 1) * largestKernelValue(x, options);
  const allowed = {
    "ill-conditioned": largestSum > 1e10,
    "not-separable": options.cost === Infinity && options.kernel !== "radial",
  };
  expect(allowed[error.code], `${error.code}: ${error.message}`).toBe(true);
}

describe.for(["moons", "noisy moons", "spirals"])("200 points of %s", (shape) => {
  const corners = cross(kernelCorners, [0.01, 1, 1e6, Infinity], (kernel, cost) => ({ ...kernel, cost }));
  test.for(corners.filter(({ kernel, cost }) => kernel !== "sigmoid" || cost < Infinity))("%o", (options) => {
    expectOptimumOrCause(generate(shape, 200, 3), options);
  });
});

describe.for(types.slice(1))("%s on 200 points", (type) => {
  const ends = type.endsWith("regression") ? [{ cost: 0.01 }, { cost: 1e6 }] : [{ nu: 0.01 }, { nu: 0.99 }];
  test.for(cross(kernelCorners, ends, (kernel, end) => ({ ...kernel, ...end })))("%o", (options) => {
    expectOptimumOrCause(clouds({ type, rows: 200 }), { type, ...options });
  });
});

test("degree 10 at a cost of a million on unscaled iris is solved, or refused with advice", () => {
  const options = { kernel: "polynomial", degree: 10, cost: 1e6, scale: false };
  const { value, error } = attempt(() => svm.train(iris.x, iris.y, options));
  if (value) expectOptimal(value, iris.x, iris.y);
  else
    expect([error.code, error.message]).toEqual([
      "ill-conditioned",
      expect.stringMatching(/scal|degree|cost/i),
    ]);
});

describe("rounding that looks like progress does not keep a solve going", () => {
  const type = "nu-regression";
  const sine = (places) => ({
    x: places.map((place) => [place]),
    y: places.map((place) => Math.sin(2 * place)),
  });
  const expectSolved = ({ x, y }, options) => expectOptimal(svm.train(x, y, { type, ...options }), x, y);

  test("when a move is too small for the multiplier that should take it", () => {
    const options = { kernel: "polynomial", gamma: 10, degree: 8, coef0: 1, cost: 1e4, nu: 0.05 };
    expectSolved(clouds({ type, rows: 8, columns: 5, seed: 195 }), options);
  });

  test("when rounding alone is over half the tolerance", () => {
    const places = [
      -1.3489, 1.0382, -2.0588, 0.6047, 0.0396, 0.2854, -1.3358, 0.7645, 0.9558, -0.759, 0.6556, -0.0301,
      -1.341, 0.1158, -0.099, 0.0247, -0.3437, 0.3115, -0.6073, -1.9277, -0.864, -1.4603, 0.7268, 1.0095,
      0.2589, -0.3524, 0.3212, 0.3803, -0.0887, -1.2843,
    ];
    expectSolved(sine(places), { kernel: "polynomial", gamma: 1, degree: 10, cost: 1e5, nu: 0.9 });
  });

  test("when pivoting goes round in a circle among repeated points", () => {
    const thirds =
      "d8bdbb9c7acedd5eb9fecdeee4ffdceddg99gaafbdecb8ddcbeabcfd7fd9fcfgf8agacfaf9966f8dbcaadbcdb78aae5dbicc" +
      "7b9a7fcbd9agh6edefg9dccbdcdeabbfhhffb5dceffcbkiceha9dfcbe9ecj9b9ade9e7ae67bbb8bbbgdfbfdcf9df71f7gcda";
    const places = [...thirds].map((digit) => (Number.parseInt(digit, 36) - 12) / 3);
    expectSolved(sine(places), { kernel: "linear", scale: false, cost: 1.0672982737509362, nu: 0.9 });
  });
});
