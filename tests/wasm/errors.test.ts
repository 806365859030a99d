import { range } from "d3-array";
import { expect, test } from "vitest";
import { expectError, svm } from "./support/library.ts";
import { clouds } from "./support/problems.ts";

const { x, y } = clouds({ rows: 60, classes: 3 });

test("an option out of range comes with its name, value and rule, from the core and the library alike", () => {
  expect(expectError(() => svm.train(x, y, { gamma: -2 }), "invalid-input").facts).toEqual({
    option: "gamma",
    value: -2,
    rule: "a finite number above 0",
    rows: [],
    remedies: [],
  });
  expect(expectError(() => svm.train(x, y, { cost: "10" }), "invalid-input")).toMatchObject({
    option: "cost",
    value: "10",
    rule: "a number",
  });
});

test("an unknown name comes with the nearest one", () => {
  expect(expectError(() => svm.train(x, y, { kernel: "radail" }), "invalid-input").nearest).toBe("radial");
  expect(expectError(() => svm.train(x, y, { gama: 1 }), "invalid-input").nearest).toBe("gamma");
});

test("an overflow's remedies are only those that apply", () => {
  const remedies = (options) =>
    expectError(
      () => svm.train(x, y, { kernel: "polynomial", degree: 400, gamma: 50, ...options }),
      "overflow",
    ).remedies;
  const lower = ["degree", "gamma"].map((option) => ({ action: "lower", option }));
  expect(remedies({})).toEqual(lower);
  expect(remedies({ scale: false })).toEqual([{ action: "enable", option: "scale" }, ...lower]);
});

test("a time limit is named as the cause of missing probabilities", () => {
  const stopped = svm.train(x, y, { probability: true, timeLimit: 0 });
  expect(expectError(() => stopped.probabilities(x), "time-limit", /timeLimit/).option).toBe("timeLimit");
});

test("error refuses labels of another type, and counts an unknown class as wrong", () => {
  const kinds = [(k) => k % 2, (k) => String(k % 2), (k) => k % 2 === 1].map((label) => range(60).map(label));
  for (const trained of kinds) {
    const model = svm.train(x, trained);
    for (const given of kinds.filter((kind) => kind !== trained)) {
      expectError(() => model.error(x, given), "invalid-input", "like the model's classes");
    }
  }
  expect(svm.train(x, y).error(x, Array(60).fill("z"))).toBe(1);
});

test("an accuracy is exactly 0 where every held-out row is wrong", () => {
  // Leaving a row out makes its class the smallest, and at so low a cost the larger classes win.
  const wide = clouds({ rows: 150, classes: 3 });
  expect(svm.train(wide.x, wide.y, { cost: 1e-6, cross: 150 }).crossValidation.accuracy).toBe(0);
});
