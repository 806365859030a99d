import { expect, test } from "vitest";
import { typed } from "./support/formulas.ts";
import { expectClose, expectError, svm } from "./support/library.ts";
import { clouds, seven, signs, types } from "./support/problems.ts";

const hard = { cost: Infinity, scale: false };
const term = (coefficient, ...factors) => ({ factors, coefficient });

test("the seven points give f = 2z₁ − 9 after their transform", () => {
  const transform = ["x2^2 - 2*x1 + 3", "x1^2 - 2*x2 - 3"];
  const model = svm.train(seven, signs, { ...hard, kernel: "linear", transform });
  expect(svm.equation(model)).toEqual({ terms: [term(2, 0), term(-9)], denominator: 1 });
  expectClose(model.decisionValues([[2, 3]]), [2 * 8 - 9], 1e-3);
  expect([...svm.transform([[2, 3]], { transform })]).toEqual([8, -5]);
});

test.each([{ kernel: "polynomial", degree: 2, gamma: 1, coef0: 1 }, { formula: "(1 + sum(u * v))^2" }])(
  "they give f = (8x₁² − 16x₁ + 6x₂² − 15) / 9 under %j",
  (kernel) => {
    expect(svm.equation(svm.train(seven, signs, { ...hard, ...kernel }))).toEqual({
      terms: [term(8 / 9, 0, 0), term(6 / 9, 1, 1), term(-16 / 9, 0), term(-15 / 9)],
      denominator: 9,
    });
  },
);

test.each(types)("an equation is a scaled %s's f in the data's own units", (type) => {
  const { x, y } = clouds({ type, columns: 3, classes: 3, spread: 0.4 });
  const wide = x.map(([a, b, c]) => [50 + 8 * a, b / 100, c - 3]);
  for (const kernel of ["linear", "polynomial", "quadratic"]) {
    const model = svm.train(wide, y, { type, kernel, coef0: 1 });
    const last = model.machines.length - 1;
    const { terms } = svm.equation(model, last);
    const f = (row) =>
      terms.reduce(
        (sum, { coefficient, factors }) => sum + factors.reduce((p, c) => p * row[c], coefficient),
        0,
      );
    expectClose(
      wide.map(f),
      wide.map((row) => model.decisionValues([row])[last]),
      5e-3,
    );
  }
});

test("a transformed model is not saved as version 1, whose readers would pass over the transform", () => {
  const versionOf = (options) => svm.train(seven, signs, options).toJSON().version;
  expect([versionOf({}), versionOf({ transform: ["x2", "x1"] })]).toEqual([1, 2]);
});

test("a kernel that is no polynomial has no equation", () => {
  for (const kernel of [{}, { formula: typed.radial }])
    expect(svm.equation(svm.train(seven, signs, kernel))).toBe(null);
});

const transform = ["x1 * x2", "sum(x^2)", "abs(x1) + coef0"];
const byHand = ([a, b]) => [a * b, a * a + b * b, Math.abs(a) + 2];

test.each(types)(
  "a transformed %s is the model of the transformed rows, scaling and gamma included",
  (type) => {
    const { x, y } = clouds({ type, spread: 0.8 });
    for (const kernel of [{ kernel: "radial" }, { formula: "exp(-gamma * abs(u3 - v3)) + u1 * v1" }]) {
      const options = { type, ...kernel, coef0: 2, nu: 0.85, cross: 3, tolerance: 1e-7 };
      const [model, expected] = [
        svm.train(x, y, { ...options, transform }),
        svm.train(x.map(byHand), y, options),
      ];
      expect([model.columns, model.parameters.gamma, model.parameters.transform]).toEqual([
        2,
        1 / 3,
        transform,
      ]);
      expectClose(svm.scaling(x, y, { ...options, transform }).scale, expected.scaling.scale, 1e-12);
      expectClose(
        svm.fromJSON(JSON.stringify(model)).decisionValues(x),
        expected.decisionValues(x.map(byHand)),
        1e-4,
      );
      expectClose(model.crossValidation.folds, expected.crossValidation.folds, 1e-4);
    }
  },
);

test("a transform's faults name the formula and the rows", () => {
  const train = (formulas) => () => svm.train(seven, signs, { transform: formulas });
  expect(expectError(train(["x1", "sqrt(x1)"]), "invalid-input", "transform[1]").rows).toEqual([3, 6]);
  expect(expectError(train(["x1", "1 + u2"]), "invalid-input").place).toEqual({ start: 4, end: 6, index: 1 });
  expectError(train(Array(1001).fill("x1")), "too-large");
  const model = train(["log(x1 + 3)"])();
  expect(
    expectError(() => model.predict([...Array(150).fill([0, 0]), [-4, 0]]), "invalid-input").rows,
  ).toEqual([150]);
});
