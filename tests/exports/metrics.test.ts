import { execFileSync } from "node:child_process";
import { mean } from "d3-array";
import { expect, test } from "vitest";
import { generate, PRESETS } from "../../web/src/scene/presets.ts";
import { expectClose, svm } from "../wasm/support/library.ts";

const scikitLearn = (jobs) =>
  JSON.parse(
    execFileSync("python", ["tests/exports/metrics.py"], { input: JSON.stringify(jobs), encoding: "utf8" }),
  );

function sample(name, size, seed = 1) {
  const points = generate(PRESETS[name], size, 0.6, seed);
  return { x: points.map(([a, b]) => [a, b]), signs: points.map(([, , label]) => (label === "B" ? 1 : -1)) };
}

/** A model's f on fresh points: as it is, and rounded so that many values tie. */
const scored = ["moons", "imbalance", "mixture"].flatMap((name) => {
  const [training, { x, signs }] = [sample(name, 120), sample(name, 500, 2)];
  const f = [...svm.train(training.x, training.signs).decisionValues(x)];
  return [f, f.map((value) => Math.floor(3 * value) / 3 + 0.1)].map((values) => ({ f: values, signs }));
});

test("the areas under the ROC and precision-recall curves are scikit-learn's", () => {
  scikitLearn(scored.map((given) => ["ranking", given])).forEach((theirs, at) => {
    const { area, averagePrecision } = svm.roc(scored[at].f, scored[at].signs);
    expectClose([area, averagePrecision], [theirs.area, theirs.averagePrecision], 1e-12);
  });
});

test("the losses are scikit-learn's", () => {
  scikitLearn(scored.map((given) => ["losses", given])).forEach((theirs, at) => {
    const scores = scored[at].f.map((value, row) => value * scored[at].signs[row]);
    expect(Object.keys(theirs)).toHaveLength(3);
    for (const [name, value] of Object.entries(theirs))
      expect(mean(svm.loss(name, scores))).toBeCloseTo(value, 10);
  });
});

test.each([
  ["overlap", 100, { kernel: "linear", cost: 1 }, { metric: "linear" }],
  ["imbalance", 120, { kernel: "linear", cost: 0.05, classWeights: { 1: 9 } }, { metric: "linear" }],
  [
    "circles",
    100,
    { kernel: "polynomial", gamma: 2, coef0: 1, cost: 100 },
    { metric: "poly", gamma: 2, coef0: 1 },
  ],
  ["spirals", 200, { gamma: 100, cost: 1000 }, { metric: "rbf", gamma: 100 }],
  ["mixture", 1000, { gamma: 5, cost: 10 }, { metric: "rbf", gamma: 5 }],
])("logistic regression on %s, %d points, has scikit-learn's f", (name, size, options, kernel) => {
  const { x, signs } = sample(name, size);
  const { cost, classWeights: weights = {} } = options;
  const [theirs] = scikitLearn([["logistic", { x, signs, cost, weights, kernel }]]);
  const ours = svm.logistic(svm.train(x, signs, { ...options, scale: false }), x, signs);
  expectClose(ours.decisionValues(x), theirs, 1e-3);
});
