import { range } from "d3-array";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { formulas, intersection, laplacian, matrixOf, typed } from "./support/formulas.ts";
import { expectClose, expectError, svm } from "./support/library.ts";
import { expectOptimal, kernels as slowKernels } from "./support/oracle.ts";
import { clouds, forAll, kernels, trainFeasible, types } from "./support/problems.ts";

const { x, y } = clouds({ rows: 41 });
const exact = { scale: false, tolerance: 1e-8 };

test.each(types.flatMap((type) => kernels.map((kernel) => [kernel, type])))(
  "the %s kernel gives the same %s when typed and when given as a matrix",
  (kernel, type) => {
    const data = clouds({ type, rows: 45, classes: 3, spread: 0.4 });
    const probes = clouds({ rows: 7, seed: 2 }).x;
    // So small a gamma leaves the sigmoid only one stationary point.
    const parameters = {
      gamma: kernel === "sigmoid" ? 0.02 : 0.5,
      coef0: kernel === "sigmoid" ? -0.5 : 1,
      degree: 2,
    };
    const options = { ...exact, ...parameters, type };
    const expected = svm.train(data.x, data.y, { ...options, kernel }).decisionValues(probes);
    const formula = svm.train(data.x, data.y, { ...options, kernel: "custom", formula: typed[kernel] });
    expectClose(formula.decisionValues(probes), expected, 1e-4);
    const at = (u, v) => slowKernels[kernel](u, v, parameters);
    const matrix = svm.train(matrixOf(at, data.x), data.y, { ...options, kernel: "precomputed" });
    expectClose(matrix.decisionValues(matrixOf(at, probes, data.x)), expected, 1e-4);
  },
);

test("random formulas agree with a slow evaluator", () => {
  const sizes = fc.record({ rows: fc.integer({ min: 1, max: 12 }), columns: fc.integer({ min: 2, max: 4 }) });
  const check = ([{ text, at }, size]) => {
    const points = clouds(size).x;
    expectClose(
      svm.kernelMatrix(points, { formula: text, gamma: 0.7, scale: false }),
      matrixOf(at, points).flat(),
      1e-7,
    );
  };
  forAll(fc.tuple(formulas, sizes), check, 200);
});

test.each(types)("a random formula's %s meets the optimality conditions", (type) => {
  const check = ([{ text, at }, rows]) => {
    const data = clouds({ type, rows, seed: rows });
    expectOptimal(trainFeasible(data.x, data.y, { type, formula: text, gamma: 0.7 }), data.x, data.y, at);
  };
  forAll(fc.tuple(formulas, fc.constantFrom(15, 60, 301)), check, 12);
});

test("sin and cos are right to their last digits, however large the angle", () => {
  const angles = [
    0,
    1e-300,
    Math.PI,
    Math.PI / 2,
    1e300,
    ...range(-80, 80).map((k) => Math.sign(k) * 1.23 ** Math.abs(k)),
  ];
  const expected = angles.flatMap((angle) => [Math.sin(angle), Math.cos(angle)]);
  expectClose(svm.transform(angles, { transform: ["sin(x1)", "cos(x1)"] }), expected, 1e-15);
});

test("exp reaches past the range that the Gaussian needs", () => {
  const value = (formula) => svm.kernelMatrix([[1]], { formula, scale: false })[0];
  expectClose([value("log(exp(-600 * u * v))"), value("exp(500 * u) * exp(-500 * v)")], [-600, 1], 1e-12);
  expect(value("exp(-1e6 * u * v)")).toBe(0);
});

describe.each([
  ["a formula", x, { kernel: "custom", formula: typed.radial }],
  ["a matrix", matrixOf((u, v) => slowKernels.radial(u, v, { gamma: 0.5 }), x), { kernel: "precomputed" }],
])("%s", (_, rows, kernel) => {
  const builtIn = { ...exact, cross: 4, probability: true };
  const [model, expected] = [svm.train(rows, y, { ...builtIn, ...kernel }), svm.train(x, y, builtIn)];

  test("is cross-validated, calibrated, tuned and stepped as the built-in kernel is", () => {
    expect(model.crossValidation).toEqual(expected.crossValidation);
    expectClose(model.probabilities(rows), expected.probabilities(x), 1e-5);
    const grid = { cost: [0.01, 10] };
    const errors = (tuning) => tuning.results.map(({ error }) => error);
    expect(errors(svm.tune(rows, y, { ...exact, ...kernel }, grid))).toEqual(
      errors(svm.tune(x, y, exact, grid)),
    );
    expect([...svm.steps(rows, y, { scale: false, ...kernel })].at(-1).model.fitted).toEqual(expected.fitted);
  });

  test("has a margin and a gap, since it is valid, and keeps its margin when saved", () => {
    const loaded = svm.fromJSON(JSON.stringify(model));
    expect(loaded.decisionValues(rows)).toEqual(model.decisionValues(rows));
    expect(loaded.parameters).toEqual(model.parameters);
    expectClose(
      [model.machines[0].margin, loaded.machines[0].margin],
      Array(2).fill(expected.machines[0].margin),
      1e-6,
    );
    expect(svm.optimality(model, rows, y).gap).toBeCloseTo(0, 5);
  });

  test("has a hard margin", () => {
    const hard = { ...exact, tolerance: 1e-4, cost: Infinity };
    expectClose(
      svm.train(rows, y, { ...hard, ...kernel }).decisionValues(rows),
      svm.train(x, y, hard).decisionValues(x),
      1e-2,
    );
  });
});

describe("a formula that is not positive semidefinite", () => {
  const options = { formula: intersection.text, scale: false };

  test("trains, but has no margin and no gap", () => {
    const model = svm.train(x, y, options);
    expectOptimal(model, x, y, intersection.at);
    expect([model.machines[0].margin, svm.optimality(model, x, y).gap]).toEqual([null, undefined]);
  });

  test("is refused a hard margin, with a witness", () => {
    const error = expectError(
      () => svm.train(x, y, { ...options, cost: Infinity }),
      "invalid-input",
      "hard margin",
    );
    expect(error.rows.length).toBe(1);
    expect(intersection.at(x[error.rows[0]], x[error.rows[0]])).toBeLessThan(0);
  });
});

test("a valid formula that cannot separate the classes has no hard margin", () => {
  expectError(() => svm.train(x, y, { formula: "u2 * v2", cost: Infinity }), "not-separable");
});

test("an asymmetric formula or matrix is refused, with two points that show it", () => {
  const { rows } = expectError(
    () => svm.train(x, y, { formula: "u1 * v2", scale: false }),
    "invalid-input",
    "symmetric",
  );
  expect(x[rows[0]][0] * x[rows[1]][1]).not.toBeCloseTo(x[rows[1]][0] * x[rows[0]][1], 2);
  const matrix = matrixOf(laplacian.at, x);
  matrix[30][4] += 0.001;
  expect(expectError(() => svm.train(matrix, y, { kernel: "precomputed" }), "invalid-input").rows).toEqual([
    4, 30,
  ]);
});

test("a value that is not finite names its points", () => {
  const line = range(40).map((i) => [i + 1]);
  const labels = range(40).map((i) => i % 2);
  const options = { formula: "1 / (u + v)", scale: false };
  expect(
    expectError(() => svm.train(line.with(9, [-30]), labels, options), "overflow", "rows 9 and 29").rows,
  ).toEqual([9, 29]);
  const model = svm.train(line, labels, { formula: "sqrt(u * v)", scale: false });
  expect(
    expectError(() => model.predict([...Array(200).fill([1]), [-1]]), "invalid-input", "NaN").rows,
  ).toEqual([200]);
});

test("a mistake in a formula comes with its place and the nearest name", () => {
  expect(
    expectError(() => svm.train(x, y, { formula: "exp(-gama)" }), "invalid-input", "character 6"),
  ).toMatchObject({
    option: "formula",
    place: { start: 5, end: 9 },
    nearest: "gamma",
  });
  expectError(() => svm.train(x, y, { formula: "u3 * v3" }), "invalid-input", "u2");
  expectError(() => svm.train(x, y, { kernel: "custom" }), "invalid-input", "formula is missing");
  expectError(
    () => svm.train(x, y, { kernel: "linear", formula: "u1 * v1" }),
    "invalid-input",
    "only for the custom",
  );
});

test("a precomputed kernel needs a square matrix, and a value for each training row", () => {
  expectError(() => svm.train(x, y, { kernel: "precomputed" }), "invalid-input", "matrix of K");
  const model = svm.train(matrixOf(laplacian.at, x), y, { kernel: "precomputed" });
  expectError(() => model.predict(x), "invalid-input", "41");
  expectError(
    () => model.field({ x: [0, 1], y: [0, 1], width: 1, height: 1 }),
    "invalid-input",
    "coordinates",
  );
});
