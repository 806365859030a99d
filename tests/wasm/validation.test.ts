import { cross, mean, min, pairs, range, sum } from "d3-array";
import { describe, expect, test } from "vitest";
import { expectClose, expectError, svm } from "./support/library.ts";
import { clouds, convexKernels } from "./support/problems.ts";
import { cats, faithful, iris, mcycle } from "./support/tables.ts";

/** Each row's prediction by a model trained, and so scaled, without it. */
const leaveOneOut = (x, y, options) =>
  x.map((point, row) => svm.train(x.toSpliced(row, 1), y.toSpliced(row, 1), options).predict([point])[0]);

describe("cross-validation", () => {
  test.for(convexKernels)("with a fold for each row is leave-one-out: %s", (kernel) => {
    const { x, y } = clouds({ rows: 30, classes: 3 });
    const options = { kernel, tolerance: 1e-7 };
    const accuracy = mean(leaveOneOut(x, y, options), (label, row) => label === y[row]);
    expect(svm.train(x, y, { ...options, cross: 30 }).crossValidation.accuracy).toBeCloseTo(accuracy, 9);
  });

  test.for(["eps-regression", "nu-regression"])(
    "scales within each fold, and measures %s in y's units",
    (type) => {
      const { x, y } = clouds({ type, rows: 16 });
      x[0] = [9, -9];
      const options = { type, tolerance: 1e-7 };
      const expected = mean(leaveOneOut(x, y, options), (value, row) => (value - y[row]) ** 2);
      expectClose(
        [svm.train(x, y, { ...options, cross: 16 }).crossValidation.meanSquaredError],
        [expected],
        1e-4,
      );
    },
  );

  test("gives every fold its share of each class", () => {
    // At so small a cost every row is called "a", so a fold's accuracy is its share of that class.
    const y = range(100).map((row) => (row < 80 ? "a" : "b"));
    const { folds } = svm.train(clouds({ rows: 100 }).x, y, { cost: 1e-4, cross: 10 }).crossValidation;
    expectClose(folds, Array(10).fill(0.8), 1e-12);
  });

  test("depends on the seed alone, and leaves the model as it was", () => {
    const run = (seed) => svm.train(cats.x, cats.y, { cross: 8, seed });
    expect(run(5).crossValidation).toEqual(run(5).crossValidation);
    expect(run(5).crossValidation.folds).not.toEqual(run(6).crossValidation.folds);
    expectClose(run(5).decisionValues(cats.x), svm.train(cats.x, cats.y).decisionValues(cats.x), 0.005);
  });

  test("shows overfitting that the training accuracy hides", () => {
    const model = svm.train(cats.x, cats.y, { gamma: 100, cost: 1000, cross: 10 });
    expect(model.error(cats.x, cats.y)).toBeCloseTo(4 / 144, 12);
    expect(model.crossValidation.accuracy).toBeLessThan(0.8);
  });

  test("copes with a class of one row, which it cannot predict", () => {
    const y = ["a", "a", "a", "a", "a", "b"];
    const { accuracy } = svm.train([[0], [1], [2], [3], [4], [20]], y, { cross: 3 }).crossValidation;
    expect(accuracy).toBeCloseTo(5 / 6, 12);
  });

  test("keeps about 1 − ν of the held-out rows in one class", () => {
    const { accuracy } = svm.train(faithful.x, null, { nu: 0.2, cross: 5 }).crossValidation;
    expect(Math.abs(accuracy - 0.8)).toBeLessThan(0.05);
  });
});

describe("tune", () => {
  const grid = { cost: [0.1, 1, 100], gamma: [0.1, 10] };

  test.for([
    ["classes", cats, {}, ({ folds }) => 1 - mean(folds)],
    ["a curve", mcycle, { type: "eps-regression" }, ({ folds }) => mean(folds)],
  ])("cross-validates every cell, first key fastest, for %s", ([, { x, y }, own, errorOf]) => {
    const options = { ...own, cross: 4, tolerance: 1e-7 };
    const { best, results } = svm.tune(x, y, options, grid);
    const cells = cross(grid.gamma, grid.cost, (gamma, cost) => ({ cost, gamma }));
    const errors = cells.map((cell) => errorOf(svm.train(x, y, { ...options, ...cell }).crossValidation));
    expect(results).toMatchObject(cells);
    expectClose(
      results.map((result) => result.error),
      errors,
      1e-4,
    );
    expect(best).toEqual(results.find((result) => result.error === min(results, ({ error }) => error)));
  });

  test("marks a cell that has no model, and picks among the rest", () => {
    const { best, results } = svm.tune(cats.x, cats.y, { type: "nu-classification" }, { nu: [0.9, 0.6] });
    expect(results[0]).toMatchObject({ error: NaN, failure: expect.stringMatching(/nu|ν/) });
    expect(best.nu).toBe(0.6);
  });

  test.for([{ cots: [1] }, { cost: [] }, { cost: [1, -1] }, { gamma: [NaN] }, { cost: 1 }])(
    "refuses the grid %o",
    (bad) => {
      expectError(() => svm.tune(cats.x, cats.y, {}, bad), "invalid-input", /cost|gamma/);
    },
  );

  test("gives the same results without blocking, each as it is ready, and can be cancelled", async () => {
    const heard = [];
    const onResult = (result, index) => {
      heard[index] = result;
    };
    const tuning = await svm.tuneAsync(cats.x, cats.y, {}, grid, { onResult });
    expect(tuning).toEqual(svm.tune(cats.x, cats.y, {}, grid));
    expect(heard).toEqual(tuning.results);
    await expect(
      svm.tuneAsync(cats.x, cats.y, {}, grid, { signal: AbortSignal.abort() }),
    ).rejects.toMatchObject({ code: "cancelled" });
  });
});

describe("probabilities", () => {
  test("are a distribution whose likeliest class is nearly always the predicted one", () => {
    const model = svm.train(iris.x, iris.y, { probability: true });
    const rows = iris.x.map((point) => [...model.probabilities([point])]);
    expectClose(
      rows.map((row) => sum(row)),
      rows.map(() => 1),
      1e-9,
    );
    expect(min(rows.flat())).toBeGreaterThan(0);
    expect(
      mean(rows, (row, i) => model.classes[row.indexOf(Math.max(...row))] === model.fitted[i]),
    ).toBeGreaterThan(0.97);
  });

  test("come near the true ones for two Gaussians", () => {
    // Unit Gaussians at +1 and −1 have P(b | x) = 1 / (1 + exp(2x)).
    const { x, y } = clouds({ rows: 3000, columns: 1, spread: 1 });
    const model = svm.train(x, y, { kernel: "linear", probability: true });
    const places = [-2, -1, -0.3, 0, 0.5, 1.5];
    expectClose(
      places.map((at) => model.probabilities([[at]])[1]),
      places.map((at) => 1 / (1 + Math.exp(2 * at))),
      0.04,
    );
  });

  test.for(cross(["C-classification", "nu-classification"], ["radial", "linear"], [2, 4, 6, 10]))(
    "never fall as f rises: %s, %s, %d rows",
    ([type, kernel, rows]) => {
      for (const seed of range(1, 15)) {
        const { x, y } = clouds({ rows, seed, spread: 2 });
        const model = svm.train(x, y, { type, kernel, nu: 1, probability: true, seed });
        const scored = clouds({ rows: 12 }).x.map((point) => [
          model.decisionValues([point])[0],
          model.probabilities([point])[1],
        ]);
        for (const [lower, higher] of pairs(scored.sort(([a], [b]) => a - b)))
          expect(higher[1]).toBeGreaterThanOrEqual(lower[1]);
      }
    },
  );

  test("need the option, and a classifier", () => {
    expectError(() => svm.train(cats.x, cats.y).probabilities(cats.x), "invalid-input", "probability");
    const curve = () =>
      svm.train(mcycle.x, mcycle.y, { type: "eps-regression", probability: true }).probabilities(mcycle.x);
    expectError(curve, "invalid-input", /probabilit/);
  });
});
