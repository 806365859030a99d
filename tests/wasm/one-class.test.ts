// Which points a one-class model counts as inside.
import fc from "fast-check";
import { expect, test } from "vitest";
import { expectError, svm } from "./support/library.ts";
import { evaluate, expectOptimal } from "./support/oracle.ts";
import { clouds, forAll } from "./support/problems.ts";

const type = "one-classification";

test("a distant point is outside and few rows are, whatever ν and the tolerance", () => {
  const problems = fc.record({
    seed: fc.integer({ min: 1, max: 1e6 }),
    columns: fc.constantFrom(1, 2, 8),
    spread: fc.constantFrom(1, 40),
    nu: fc.constantFrom(1e-9, 0.0005, 0.01, 0.3),
    tolerance: fc.constantFrom(1e-6, 0.001, 0.1, 1),
  });
  forAll(problems, ({ nu, tolerance, ...shape }) => {
    const { x } = clouds({ type, rows: 100, ...shape });
    const model = svm.train(x, null, { nu, tolerance, scale: false });
    expectOptimal(model, x, null);
    expect(model.degenerate).toBe(false);
    expect(model.predict([x[0].map(() => 1e6)])).toEqual([false]);
    expect(model.error(x, null)).toBeLessThanOrEqual(nu);
  });
});

test("the rule shrinks with ρ, and the rows meet their conditions as closely", () => {
  const { x } = clouds({ type, rows: 80 });
  const model = svm.train(x, null, { nu: 0.001 });
  const [machine] = model.machines;
  expect(model.threshold / machine.bias).toBeCloseTo(0.001, 12);
  for (const point of x) expect(evaluate(model, machine, x, point).f).toBeGreaterThanOrEqual(model.threshold);
  expect(svm.train(x, null, { nu: 0.5 }).threshold).toBe(-0.001);
});

test("a negative ρ scales the rule by its size", () => {
  const { x } = clouds({ type, rows: 80 });
  const model = svm.train(x, null, { kernel: "sigmoid", coef0: -1, nu: 0.001 });
  expect(model.machines[0].bias).toBeGreaterThan(0);
  expect(model.threshold / model.machines[0].bias).toBeCloseTo(-0.001, 12);
  expect([model.degenerate, model.error(x, null)]).toEqual([false, 0]);
});

test.for([{ kernel: "linear" }, { kernel: "polynomial" }, { kernel: "polynomial", degree: 1, coef0: 1 }])(
  "a model that is 0 everywhere says so, and rejects nothing: %o",
  (options) => {
    for (const columns of [1, 2, 4]) {
      const { x } = clouds({ type, rows: 300, columns, classes: 1 });
      const model = svm.train(x, null, options);
      expect([model.status, model.degenerate, model.error(x, null)]).toEqual(["optimal", true, 0]);
      expect(svm.fromJSON(model.toJSON()).degenerate).toBe(true);
    }
  },
);

test("a line does set tiny data apart from the origin", () => {
  const x = clouds({ type, rows: 100 }).x.map((point) => point.map((value) => 1e-6 * (value + 10)));
  const model = svm.train(x, null, { kernel: "linear", nu: 0.2, scale: false });
  expect([model.degenerate, ...model.predict([[0, 0]])]).toEqual([false, false]);
  expect(model.error(x, null)).toBeCloseTo(0.19, 1);
});

test("a saved model keeps its rule, and one of version 1 keeps that version's", () => {
  const model = svm.train(clouds({ type }).x, null, { nu: 0.001 });
  const { threshold, degenerate, ...saved } = model.toJSON();
  const far = [[1e6, 1e6]];
  expect(svm.fromJSON(model.toJSON()).predict(far)).toEqual([false]);
  const [machine] = saved.machines;
  const machines = [{ ...machine, bias: -0.0005, centredBias: -0.0005 }];
  expect(svm.fromJSON({ ...saved, machines, version: 1 }).predict(far)).toEqual([true]);
  expectError(() => svm.fromJSON(saved), "invalid-input", "threshold");
  expectError(
    () => svm.fromJSON({ ...saved, degenerate, threshold: -threshold }),
    "invalid-input",
    "threshold",
  );
});
