import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { seeded } from "../../web/src/scene/random.ts";
import { expectClose, expectError, svm } from "./support/library.ts";

describe("the ROC curve", () => {
  test("lets rows with one f enter together", () => {
    const curve = svm.roc([0.5, 2, 0.5, -1], [1, 1, -1, -1]);
    expect([curve.thresholds, curve.truePositives, curve.falsePositives].map((each) => [...each])).toEqual([
      [Infinity, 2, 0.5, -1],
      [0, 1, 2, 2],
      [0, 0, 1, 2],
    ]);
    expectClose([curve.area, curve.averagePrecision], [7 / 8, 1 / 2 + 1 / 3], 1e-15);
  });

  test("has as its area the chance that a positive row outranks a negative one", () => {
    const values = fc.array(fc.integer({ min: -5, max: 5 }), { minLength: 1, maxLength: 30 });
    fc.assert(
      fc.property(values, values, (positive, negative) => {
        const wins = positive.flatMap((p) => negative.map((n) => (Math.sign(p - n) + 1) / 2));
        const { area } = svm.roc(
          [...positive, ...negative],
          [...positive.map(() => 1), ...negative.map(() => -1)],
        );
        expect(area).toBeCloseTo(wins.reduce((sum, each) => sum + each) / wins.length, 12);
      }),
      { seed: 16 },
    );
  });

  test("needs both classes", () => {
    expectError(() => svm.roc([1, 2], [1, 1]), "invalid-input", /both/);
  });
});

describe("cross-validated predictions", () => {
  const random = seeded(4);
  const y = Array.from({ length: 23 }, (_, row) => "abc"[row % 3]);
  const x = y.map((_, row) => [(row % 3) + random.normal(), random.normal()]);

  test("leaving one out, are those of models trained without each row", () => {
    const options = { tolerance: 1e-8 };
    const { decisionValues, predicted } = svm.crossPredict(x, y, { ...options, cross: x.length });
    x.forEach((point, row) => {
      const model = svm.train(x.toSpliced(row, 1), y.toSpliced(row, 1), options);
      expectClose(decisionValues.subarray(3 * row, 3 * row + 3), [...model.decisionValues([point])], 1e-5);
      expect(predicted[row]).toBe(model.predict([point])[0]);
    });
  });

  test("give the error that train reports, though the folds differ in size", async () => {
    const { predicted } = await svm.crossPredictAsync(x, y);
    const right = predicted.filter((label, row) => label === y[row]).length / y.length;
    expect(svm.train(x, y, { cross: 10 }).crossValidation.accuracy).toBeCloseTo(right, 12);
  });

  test("name the pair that has no model by its labels", () => {
    const places = [[0], [1], [2], [3], [4], [5]];
    const labels = ["cat", "dog", "cat", "dog", "cat", "dog"];
    const options = { kernel: "linear", cost: Infinity, cross: 2 };
    const error = expectError(
      () => svm.crossPredict(places, labels, options),
      "not-separable",
      /"cat" and "dog"/,
    );
    expect(error.classes).toEqual(["cat", "dog"]);
  });

  test("stop at the time limit", () => {
    expectError(() => svm.crossPredict(x, y, { timeLimit: 0 }), "time-limit", /timeLimit/);
  });

  test("are a regression's values, or whether a point is inside one class", () => {
    const heights = x.map(([a, b]) => 100 * a + b);
    const options = { type: "eps-regression", cross: 4 };
    const { predicted } = svm.crossPredict(x, heights, options);
    const squared = predicted.reduce((sum, value, row) => sum + (value - heights[row]) ** 2, 0) / x.length;
    expect(squared / svm.train(x, heights, options).crossValidation.meanSquaredError).toBeCloseTo(1, 3);
    expect(new Set(svm.crossPredict(x, null).predicted)).toEqual(new Set([true, false]));
  });
});

describe("the Bayes rule", () => {
  const signed = ({ classes, leads }) => Array.from(leads, (lead, row) => (classes[row] ? lead : -lead));

  test("for two Gaussians has linear log-odds, however far out", () => {
    const parts = [
      { centre: [-1, 0], class: 0, weight: 3 },
      { centre: [1, 0], class: 1 },
    ];
    const x = [
      [0, 0],
      [0.3, 5],
      [-400, 2],
    ];
    expectClose(
      signed(svm.bayes({ parts, deviation: 0.5 }, x)),
      x.map(([a]) => 8 * a - Math.log(3)),
      1e-9,
    );
  });

  test("for a disc and a square agrees with fine lattices of points that fill them", () => {
    const steps = Array.from({ length: 200 }, (_, at) => (at + 0.5) / 100 - 1);
    const lattice = steps.flatMap((a) => steps.map((b) => [a, b]));
    const disc = lattice.filter((place) => Math.hypot(...place) < 1);
    const filled = [
      ...disc.map((centre) => ({ centre, class: 0, weight: 1 / disc.length })),
      ...lattice.map(([a, b]) => ({ centre: [1 + a / 2, b / 2], class: 1, weight: 1 / lattice.length })),
    ];
    const whole = [
      { centre: [0, 0], class: 0, radius: 1 },
      { centre: [1, 0], class: 1, side: 1 },
    ];
    const x = [
      [0, 0],
      [0.5, 0.1],
      [0.8, 0.6],
      [1.2, -0.2],
      [1.4, 1],
    ];
    const odds = (parts) => signed(svm.bayes({ parts, deviation: 0.15 }, x));
    expectClose(odds(whole), odds(filled), 0.01);
  });

  test("needs some noise", () => {
    expectError(
      () => svm.bayes({ parts: [{ centre: [0, 0], class: 0 }], deviation: 0 }, [[0, 0]]),
      "invalid-input",
      /deviation/,
    );
  });
});
