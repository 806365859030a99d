// Where the solver must refuse, where it must not, and what it advises.
import { max, range } from "d3-array";
import { describe, expect, test } from "vitest";
import { randomSource } from "../shapes.mjs";
import { expectError, svm } from "./support/library.ts";
import { expectOptimal } from "./support/oracle.ts";
import { clouds } from "./support/problems.ts";
import { iris } from "./support/tables.ts";

describe("infeasible-nu", () => {
  const type = "nu-classification";
  function expectWorkingNu({ x, y }, options, classes, action) {
    const error = expectError(() => svm.train(x, y, { type, ...options }), "infeasible-nu", ...classes);
    expect(error.classes).toEqual(classes);
    expect(error.remedies).toEqual([{ action, option: "nu", to: expect.any(Number) }]);
    expectOptimal(svm.train(x, y, { type, ...options, nu: error.remedies[0].to }), x, y);
  }

  test("names the pair that overlaps, and a larger ν that works", () => {
    expectWorkingNu(iris, { kernel: "linear", nu: 0.01 }, ["versicolor", "virginica"], "raise");
  });

  test("names the most unequal pair, and a smaller ν that works", () => {
    const part = { x: iris.x.slice(10, 107), y: iris.y.slice(10, 107) };
    expectWorkingNu(part, {}, ["versicolor", "virginica"], "lower");
  });

  test.for([0.1, 0.5, 0.9])(
    "says that none works for a class in the middle of a line, asked for %d",
    (nu) => {
      const train = () =>
        svm.train([[-3], [-2], [-1], [0], [0.5], [1], [2], [3]], [..."aaabbaaa"], {
          type,
          kernel: "linear",
          nu,
        });
      const { remedies } = expectError(train, "infeasible-nu", "No nu gives a model");
      expect(remedies.map(({ option }) => option)).not.toContain("nu");
    },
  );

  test("is thrown even if the time runs out before a better ν is found", () => {
    expectError(
      () => svm.train(iris.x.slice(0, 55), iris.y.slice(0, 55), { type, timeLimit: 0 }),
      "infeasible-nu",
    );
  });

  const noisy = (rows, columns) => {
    const { normal } = randomSource(5);
    const x = range(rows).map(() => range(columns).map(normal));
    return { x, y: x.map(([first]) => (first + 2 * normal() > 0 ? "b" : "a")) };
  };

  test("is not the answer for noisy classes whose margin is thin but real, whatever the cache", () => {
    const { x, y } = noisy(700, 3);
    const model = svm.train(x, y, { type, cacheSize: 1 });
    expect(max(model.machines[0].coefficients)).toBeGreaterThan(1e4);
    expectOptimal(model, x, y);
  });

  test("is the answer where that margin is below rounding", () => {
    expectWorkingNu(noisy(600, 1), { nu: 0.3 }, ["a", "b"], "raise");
  });
});

describe("ill-conditioned", () => {
  const line = { type: "eps-regression", kernel: "linear", cost: 100, scale: false };
  const x = range(21).map((i) => [i]);

  test("is the answer where the bias is too large to hold the tolerance", () => {
    const { remedies } = expectError(
      () =>
        svm.train(
          x,
          range(21).map((i) => 1e15 + i),
          line,
        ),
      "ill-conditioned",
    );
    expect(remedies[0]).toEqual({ action: "enable", option: "scale" });
  });

  test.for([1e9, 1e11, 1e12])("is not the answer for a bias of %d, which holds it", (offset) => {
    const y = range(21).map((i) => offset + i);
    const fitted = svm.train(x, y, line).predict(x);
    expect(max(fitted, (f, i) => Math.abs(f - y[i]))).toBeLessThanOrEqual(0.101);
  });

  test("is not the answer for scores from 1 to 10 with a missing one typed as 9999", () => {
    const scores = clouds({ rows: 300, columns: 9, spread: 1 });
    const clean = scores.x.map((row) =>
      row.map((value) => Math.min(10, Math.max(1, Math.round(5 + 2 * value)))),
    );
    for (const row of range(8)) {
      const typed = clean.with(row, clean[row].with(row, 9999));
      expectOptimal(svm.train(typed, scores.y, { kernel: "polynomial", scale: false }), typed, scores.y);
    }
  });

  test("advises scaling only for data that are not scaled", () => {
    const advises = (points, scale) => {
      const train = () => svm.train(points, iris.y, { kernel: "polynomial", tolerance: 1e-18, scale });
      const { remedies, message } = expectError(train, "ill-conditioned");
      expect(/scal/i.test(message)).toBe(remedies.some(({ option }) => option === "scale"));
      return /scal/i.test(message);
    };
    const scaling = svm.scaling(iris.x, iris.y);
    const standardised = iris.x.map((row) =>
      row.map((value, c) => (value - scaling.center[c]) / scaling.scale[c]),
    );
    expect([advises(iris.x, false), advises(iris.x, [false, true, true, true])]).toEqual([true, true]);
    expect([advises(iris.x, true), advises(iris.x, scaling), advises(standardised, false)]).toEqual([
      false,
      false,
      false,
    ]);
  });
});

test("a hard margin on far more columns than rows is refused with a witness", () => {
  const { normal } = randomSource(6);
  const x = range(90).map(() => [...range(30).map(normal), ...Array(2000).fill(0)]);
  const { rows } = expectError(
    () =>
      svm.train(
        x,
        range(90).map((i) => i % 2),
        { kernel: "linear", cost: Infinity },
      ),
    "not-separable",
  );
  expect(rows.length).toBe(32);
});
