import { range, sum } from "d3-array";
import { expect, test } from "vitest";
import { formulas, intersection, laplacian, matrixOf, typed } from "./support/formulas.ts";
import { expectClose, expectError, svm } from "./support/library.ts";
import { clouds, convexKernels, forAll } from "./support/problems.ts";

const { x } = clouds({ rows: 80 });
const formOf = (at, points, { rows, coefficients: c }) =>
  sum(rows, (i, a) => sum(rows, (j, b) => c[a] * c[b] * at(points[i], points[j])));

test("a matrix's spectrum and witness are those worked out by hand", () => {
  expect(
    svm.mercer(
      [
        [1, 2],
        [2, 1],
      ],
      { kernel: "precomputed" },
    ),
  ).toEqual({
    valid: false,
    symmetric: true,
    eigenvalues: [expect.closeTo(3, 12), expect.closeTo(-1, 12)],
    witness: {
      rows: [0, 1],
      coefficients: expect.toBeOneOf([
        [1, -1],
        [-1, 1],
      ]),
      sum: -2,
    },
    asymmetry: null,
  });
});

test("rounding convicts no valid kernel, however its points lie", () => {
  const valid = [
    ...convexKernels.flatMap((kernel) => [{ kernel }, { formula: typed[kernel] }]),
    { formula: laplacian.text },
    { formula: "prod(exp(-2 * sin(pi * (u - v))^2))" },
    { formula: "exp(-(sum(u^2) - 2 * sum(u * v) + sum(v^2)))" },
    { formula: "(sum((u + v)^2) - sum((u - v)^2)) / 4" },
    { formula: "cos(u1 - v1)" },
    { formula: "0 * u1 * v1" },
  ];
  const layouts = [
    x,
    [...x, ...x],
    x.map(([a, b]) => [a * 1e-6, b * 1e-6]),
    x.map(([a, b]) => [1e4 + a, b]),
    [[0, 0], [1e5, 1], ...x],
  ];
  for (const kernel of valid) {
    for (const [at, points] of layouts.entries()) {
      const verdict = svm.mercer(points, { ...kernel, coef0: 1, scale: false });
      expect(verdict, `${JSON.stringify(kernel)} on layout ${at}`).toMatchObject({
        valid: true,
        witness: null,
      });
    }
  }
  const narrow = matrixOf((u, v) => Math.fround(u[0] * v[0] + u[1] * v[1]), x);
  expect(svm.mercer(narrow, { kernel: "precomputed" }).valid).toBe(true);
});

test.each([
  [intersection.text, intersection.at, 1],
  ["abs(u1 - v1)", (u, v) => Math.abs(u[0] - v[0]), 2],
  ["exp(-abs(u1 - v1)^3)", (u, v) => Math.exp(-(Math.abs(u[0] - v[0]) ** 3)), 3],
  // Its features are 1, x₁, x₂ and one of the wrong sign, and only four points can single that out.
  [
    "1 + sum(u * v) - 1e-8 * (u1 * v1)^2",
    (u, v) => 1 + u[0] * v[0] + u[1] * v[1] - 1e-8 * (u[0] * v[0]) ** 2,
    4,
  ],
])("%s has a witness of the fewest points", (formula, at, fewest) => {
  const points = x.slice(0, 25);
  const { valid, witness, eigenvalues } = svm.mercer(points, { formula, scale: false });
  expect([valid, witness.rows.length, eigenvalues.at(-1) < 0]).toEqual([false, fewest, true]);
  expect(formOf(at, points, witness) / witness.sum).toBeCloseTo(1, 3);
  expect(witness.sum).toBeLessThan(0);
});

test("a random formula's verdict agrees with its spectrum, and its witness is true", () => {
  const points = x.slice(0, 30);
  forAll(
    formulas,
    ({ text, at }) => {
      const { valid, witness, eigenvalues } = svm.mercer(points, { formula: text, gamma: 0.7, scale: false });
      expectClose([sum(eigenvalues)], [sum(points, (point) => at(point, point))], 1e-6);
      if (valid) expect(eigenvalues.at(-1)).toBeGreaterThanOrEqual(-1e-7 * Math.max(1, eigenvalues[0]));
      else expect(formOf(at, points, witness)).toBeLessThan(0);
    },
    100,
  );
});

test("histogram intersection is valid on positive data until scaling centres it", () => {
  const positive = x.map((row) => row.map(Math.abs));
  expect(
    [false, true].map((scale) => svm.mercer(positive, { formula: intersection.text, scale }).valid),
  ).toEqual([true, false]);
});

test("an asymmetric formula is reported with two points", () => {
  expect(
    svm.mercer(
      [
        [1, 2],
        [3, 5],
      ],
      { formula: "u1 * v2", scale: false },
    ),
  ).toMatchObject({
    valid: false,
    symmetric: false,
    asymmetry: { rows: [0, 1], values: [5, 6] },
  });
});

test("more than 2,000 rows are refused", () => {
  expectError(() => svm.mercer(range(2001)), "too-large", "2000");
});
