import { range } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { formulas, intersection, laplacian, typed } from "./support/formulas.ts";
import { expectClose, svm } from "./support/library.ts";
import { clouds, forAll, kernels } from "./support/problems.ts";

const { x, y } = clouds({ rows: 30 });
const viewOf = (half, centre = 0.1) => ({
  x: [centre - half, centre + half],
  y: [-half, half],
  width: 131,
  height: 70,
});

const pixelsOf = ({ x: [left, right], y: [bottom, top], width, height }) =>
  range(height).flatMap((row) =>
    range(width).map((column) => [
      left + ((column + 0.5) * (right - left)) / width,
      top - ((row + 0.5) * (top - bottom)) / height,
    ]),
  );

const withinFloat32 = (f) => Math.max(-3e38, Math.min(3e38, f));
const expectTrueField = (model, view) =>
  expectClose(model.field(view), model.decisionValues(pixelsOf(view)).map(withinFloat32), 1e-3);

test.each([
  laplacian.text,
  intersection.text,
  "exp(-3 * sum(abs(u - v)))",
  "max(0, 1 - 30 * sqrt(sum((u - v)^2)))^2",
  "exp(-3000 * sum((u - v)^2))",
  "prod(exp(-200 * sin(3 * (u - v))^2))",
  "1 / (1 + 1e4 * (u1 - v1)^2)",
  "sum(u * v) / sqrt(sum(u^2) * sum(v^2))",
  typed.polynomial,
])("the field of %s is within 0.001, near and far", (formula) => {
  const model = svm.train(x, y, { formula, cost: 100 });
  for (const half of [0.05, 2.5, 1000]) expectTrueField(model, viewOf(half));
});

test("so is a random formula's", () => {
  const check = ([{ text }, half]) => expectTrueField(svm.train(x, y, { formula: text }), viewOf(half));
  forAll(fc.tuple(formulas, fc.constantFrom(0.3, 3, 30)), check, 15);
});

test.each(kernels)("so is the %s kernel's after a transform with corners", (kernel) => {
  const model = svm.train(x, y, {
    kernel,
    cost: 30,
    gamma: 2,
    transform: ["abs(x1 - 0.3)", "sin(5 * x2)", "x1 * x2"],
  });
  for (const half of [0.2, 3]) expectTrueField(model, viewOf(half));
});

test("a built-in kernel's field is within 0.001 at any zoom and tolerance", () => {
  const cases = fc.record({
    options: fc.record({
      kernel: fc.constantFrom("polynomial", ...kernels),
      degree: fc.integer({ min: 1, max: 9 }),
      coef0: fc.constantFrom(0, 1, -1),
      cost: fc.constantFrom(1, 1000),
      tolerance: fc.constantFrom(0.001, 1),
    }),
    half: fc.constantFrom(1e-6, 3, 3000, 1e4),
  });
  forAll(cases, ({ options, half }) => expectTrueField(svm.train(x, y, options), viewOf(half)), 60);
});

test("where a transform has no value, every plane has NaN", () => {
  const model = svm.train(x, y, { transform: ["log(x1 + 5)", "x2"] });
  const view = { x: [-7, -3], y: [0, 1], width: 40, height: 1 };
  const missing = range(40).map((pixel) => pixel < 20);
  expect(Array.from(model.field(view), Number.isNaN)).toEqual(missing);
  expect(Array.from(model.field({ ...view, output: "vote" }), Number.isNaN)).toEqual([
    ...missing,
    ...missing,
  ]);
});

test("a kernel's own field is K with the pin, on the scaled points", () => {
  const { center, scale } = svm.scaling(x, y);
  const scaled = (point) => point.map((value, c) => (value - center[c]) / scale[c]);
  const [pin, view] = [[0.5, -1], viewOf(3)];
  const slow = (at) => pixelsOf(view).map((pixel) => at(scaled(pixel), scaled(pin)));
  expectClose(svm.kernelField(x, { formula: laplacian.text }, pin, view), slow(laplacian.at), 1e-3);
  expectClose(
    svm.kernelField(x, { kernel: "linear" }, pin, view),
    slow((u, v) => u[0] * v[0] + u[1] * v[1]),
    1e-3,
  );
});
