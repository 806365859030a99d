// Wide tables and many classes, which take other routes than the plane does.
import { leastIndex, min, range, sort, sum } from "d3-array";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { load } from "../../wasm/src/index.ts";
import { randomTable } from "../bench/random-tables.mjs";
import { tickingClock } from "./support/clock.ts";
import { expectClose, expectError, svm } from "./support/library.ts";
import { classPairs, evaluate, expectOptimal } from "./support/oracle.ts";
import { convexKernels, forAll, trainFeasible, types } from "./support/problems.ts";

const tableOf = (shape, options = {}) => {
  const { x, y } = randomTable({ noise: 1, ...shape, options }, shape.seed ?? 1);
  return { x, y: options.type === "one-classification" ? null : y };
};

/** The class with most wins, and then the largest sum of decision values. */
function slowVote(model, f) {
  const scores = model.classes.map(() => ({ wins: 0, sum: 0 }));
  classPairs(scores.length).forEach(([a, b], m) => {
    scores[f[m] > 0 ? b : a].wins++;
    scores[a].sum -= f[m];
    scores[b].sum += f[m];
  });
  return model.classes[leastIndex(scores, (a, b) => b.wins - a.wins || b.sum - a.sum)];
}
const slowValues = (model, x, point) => model.machines.map((machine) => evaluate(model, machine, x, point).f);

describe("wide tables", () => {
  test.for(types)("%s is optimal for every kernel", (type) => {
    const shapes = fc.record({
      rows: fc.integer({ min: 12, max: 110 }),
      columns: fc.constantFrom(61, 130, 203),
      classes: fc.constantFrom(2, 3, 6),
      texture: fc.constantFrom("independent", "correlated", "sparse"),
      seed: fc.integer({ min: 1, max: 1e6 }),
    });
    const settings = fc.record({ kernel: fc.constantFrom(...convexKernels), scale: fc.boolean() });
    const check = ([shape, settings]) => {
      const { x, y } = tableOf(shape, { type });
      expectOptimal(trainFeasible(x, y, { type, coef0: 1, nu: 0.4, ...settings }), x, y);
    };
    forAll(fc.tuple(shapes, settings), check, 6);
  });

  // The smallest cache holds the values of 590 such rows in float64, and of 1,000 in float32.
  test.for([
    ["radial", 800, 2, "correlated"],
    ["linear", 800, 2, "sparse"],
    ["polynomial", 1100, 2, "correlated"],
    ["radial", 1000, 4, "correlated"],
  ])(
    "%s is optimal on %d rows in %d classes, which do not fit the cache",
    ([kernel, rows, classes, texture]) => {
      const { x, y } = tableOf({ rows, columns: 200, classes, texture, noise: 0.1 });
      expectOptimal(svm.train(x, y, { kernel, coef0: 1, cost: 10, cacheSize: 1, scale: false }), x, y);
    },
  );

  test("a Gaussian is optimal on unscaled points whose products would cancel", () => {
    const { x, y } = tableOf({ rows: 60, columns: 70 });
    const far = x.map((row, i) => row.map((value) => value + 1e6 * (i % 3)));
    expectOptimal(svm.train(far, y, { scale: false }), far, y);
  });

  test.for([false, true])("leaving one out, with scale %s, equals training without each row", (scale) => {
    const options = { type: "eps-regression", tolerance: 1e-7, scale };
    const { x, y } = tableOf({ rows: 14, columns: 80 }, options);
    const errors = x.map((row, i) => {
      const model = svm.train(x.toSpliced(i, 1), y.toSpliced(i, 1), options);
      return (model.predict([row])[0] - y[i]) ** 2;
    });
    const { folds } = svm.train(x, y, { ...options, cross: 14 }).crossValidation;
    expectClose(sort(folds), sort(errors), 1e-5);
  });

  test("a grid's cells share values in any order, and each gets its own error", () => {
    const options = { type: "eps-regression", tolerance: 1e-7, cross: 3 };
    const { x, y } = tableOf({ rows: 45, columns: 80 }, options);
    const { results } = svm.tune(x, y, options, { gamma: [0.002, 0.02], cost: [0.1, 1, 10] });
    const alone = ({ gamma, cost }) =>
      svm.train(x, y, { ...options, gamma, cost }).crossValidation.meanSquaredError;
    expect(results.map(({ gamma }) => gamma)).toEqual([0.002, 0.02, 0.002, 0.02, 0.002, 0.02]);
    expectClose(
      results.map(({ error }) => error),
      results.map(alone),
      1e-5,
    );
  });

  test.for([
    ["radial", 7],
    ["radial", 200],
    ["polynomial", 200],
    ["sigmoid", 40],
    ["linear", 200],
  ])(
    "%s labels in %d columns are right far closer to the boundary than float32 can tell",
    ([kernel, columns]) => {
      const { x, y } = tableOf({ rows: 40, columns });
      const model = svm.train(x, y, { kernel, coef0: kernel === "sigmoid" ? 0 : 1, cost: 10 });
      const [a, b] = [0, 1].map((label) => x[model.fitted.indexOf(label)]);
      const along = (t) => a.map((value, column) => value + t * (b[column] - value));
      let crossing = 0;
      for (let step = 0.5; step > 1e-14; step /= 2) {
        if (slowValues(model, x, along(crossing + step))[0] <= 0) crossing += step;
      }
      const sides = range(40).map((k) => k % 2);
      const points = sides.map((side, k) => along(crossing + (side ? 1 : -1) * (k + 1) * 1e-10));
      expect(model.predict(points)).toEqual(sides);
    },
  );
});

describe("many classes", () => {
  const shape = { rows: 120, columns: 3, classes: 40, noise: 2 };
  const { x, y } = tableOf(shape);

  test.for(["C-classification", "nu-classification"])("every small machine of %s is optimal", (type) => {
    for (const kernel of ["radial", "quadratic"])
      expectOptimal(svm.train(x, y, { type, kernel, cost: 300 }), x, y);
  });

  test("the vote is that of all the machines, also where no class beats every other", () => {
    const model = svm.train(x, y);
    const points = tableOf({ ...shape, rows: 60, seed: 2 }).x;
    const values = points.map((point) => slowValues(model, x, point));
    const winners = values.map((f) => slowVote(model, f));
    expect(model.predict(points)).toEqual(winners);
    const loses = (f, winner) => classPairs(40).some(([a, b], m) => winner === (f[m] > 0 ? a : b));
    expect(values.filter((f, i) => loses(f, winners[i])).length).toBeGreaterThan(5);
  });

  test("a field of votes has each pixel's winner and lead", () => {
    const model = svm.train(x, y);
    const view = { x: [-2, 2], y: [-1, 2], width: 8, height: 6, at: [0, 0, 0.3], output: "vote" };
    const field = model.field(view);
    for (const pixel of range(48)) {
      const f = slowValues(model, x, [-1.75 + (pixel % 8) / 2, 1.75 - Math.floor(pixel / 8) / 2, 0.3]);
      const winner = slowVote(model, f);
      const lead = min(classPairs(40), (pair, m) => (pair.includes(winner) ? Math.abs(f[m]) : undefined));
      expect(field[pixel]).toBe(winner);
      expectClose([field[48 + pixel]], [lead], 0.001);
    }
  });

  test("the engine holds each coefficient once, in 13 bytes", async () => {
    const own = await load();
    const table = tableOf({ rows: 24_000, columns: 1, classes: 100, noise: 30 });
    const model = own.train(table.x, table.y, { kernel: "linear", cost: 1e-3 });
    const coefficients = sum(model.machines, (machine) => machine.coefficients.length);
    expect(coefficients).toBeGreaterThan(2e6);
    // The heap grows a fifth at a time.
    expect(own.memory()).toBeLessThan(1.2 * (13 * coefficients + 8e6));
  });

  test("a copy of a model has its machines", () => {
    expect(structuredClone(svm.train(x, y)).machines.length).toBe(780);
  });

  test("more rows than the coefficients have room for are refused at once", () => {
    const rows = range(196_079);
    expectError(
      () =>
        svm.train(
          rows,
          rows.map((row) => row % 256),
        ),
      "too-large",
      /256 classes the limit is 196078/,
    );
  });
});

test("predicting a fold leaves turns for cancelling", async () => {
  tickingClock(10);
  const { x, y } = tableOf({ rows: 3000, columns: 10, noise: 3 });
  const fractions = [];
  await svm.trainAsync(
    x,
    y,
    { cross: 2, cost: 0.1 },
    { onProgress: ({ fraction }) => fractions.push(fraction) },
  );
  // The model and the first fold are two of three trainings, and progress rests there while it is predicted.
  expect(fractions.filter((fraction) => Math.abs(fraction - 2 / 3) < 1e-9).length).toBeGreaterThan(3);
});
