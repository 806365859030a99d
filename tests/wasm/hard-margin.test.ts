import { max, min, range } from "d3-array";
import { expect, test } from "vitest";
import { generate } from "../shapes.mjs";
import { expectClose, expectError, svm } from "./support/library.ts";
import { expectOptimal } from "./support/oracle.ts";
import { clouds, convexKernels, forAll, problems } from "./support/problems.ts";
import { cats } from "./support/tables.ts";

const hard = { cost: Infinity, scale: false };

test("separable classes get a margin with no point inside", () => {
  forAll(problems("C-classification", ["radial", "linear", "quadratic"]), ({ data, options }) => {
    const { x, y } = clouds({ ...data, columns: data.columns + 1, spread: 0.1 });
    const model = svm.train(x, y, { ...options, cost: Infinity });
    expectOptimal(model, x, y);
    expect(model.predict(x)).toEqual(y);
  });
});

test.for([1, 1e-2, 1e-4])("a gap of %d gives a margin of half that", (gap) => {
  const x = [
    [-1, 5],
    [0, 0],
    [0, 1],
    [gap, 0.5],
    [2, -3],
  ];
  const model = svm.train(x, ["a", "a", "a", "b", "b"], { ...hard, kernel: "linear", tolerance: 1e-4 });
  expectClose([(2 * model.machines[0].margin) / gap], [1], 0.001);
});

test.for(convexKernels)("a place with two labels is not separable by the %s kernel", (kernel) => {
  const { x, y } = clouds({ spread: 0.1, classes: 3 });
  const error = expectError(() => svm.train([...x, x[4]], [...y, "c"], { ...hard, kernel }), "not-separable");
  expect(error.rows).toContain(x.length);
});

test("the radial kernel's witness on the cats is a place that holds both sexes", () => {
  const { rows } = expectError(() => svm.train(cats.x, cats.y, { cost: Infinity }), "not-separable");
  const hasTwin = (a) => rows.some((b) => cats.y[a] !== cats.y[b] && `${cats.x[a]}` === `${cats.x[b]}`);
  expect(rows.length).toBeGreaterThan(1);
  expect(rows.filter(hasTwin)).toEqual(rows);
});

test.for([20, 200, 5000])("no line separates the witness among %d overlapping points", (count) => {
  const { x, y } = generate("circles", count, 2);
  const { rows } = expectError(() => svm.train(x, y, { ...hard, kernel: "linear" }), "not-separable");
  expect(new Set(rows.map((row) => y[row])).size).toBe(2);
  for (const angle of range(0, 2 * Math.PI, 0.002)) {
    const along = (label) =>
      rows
        .filter((row) => y[row] === label)
        .map((row) => x[row][0] * Math.cos(angle) + x[row][1] * Math.sin(angle));
    expect(min(along(1))).toBeLessThanOrEqual(max(along(0)) + 1e-6);
  }
});

test.for([1, 2, 3, 4, 5])(
  "degree %d separates as many changes of class along a line, and no more",
  (degree) => {
    const alternating = (count) => [range(count).map((i) => [i / 2 - 1]), range(count).map((i) => i % 2)];
    const options = { ...hard, kernel: "polynomial", degree, gamma: 1, coef0: 1 };
    expectOptimal(svm.train(...alternating(degree + 1), options), ...alternating(degree + 1));
    expectError(() => svm.train(...alternating(degree + 2), options), "not-separable");
  },
);

test("a radial margin too thin to compute is ill-conditioned, since the points are separable", () => {
  expectError(() => svm.train([[0], [1], [1 + 1e-12], [2]], [0, 0, 1, 1], hard), "ill-conditioned");
});

test.for([{ kernel: "sigmoid" }, { kernel: "polynomial", coef0: -1 }])("%j has no hard margin", (options) => {
  expectError(
    () => svm.train([[0], [1]], ["a", "b"], { ...hard, ...options }),
    "invalid-input",
    /cost|margin/,
  );
});
