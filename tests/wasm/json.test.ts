import fc from "fast-check";
import { expect, test } from "vitest";
import version1 from "../fixtures/model-version-1.json";
import { attempt, expectError, svm } from "./support/library.ts";
import { clouds, forAll, kernels, problems, trainFeasible, types } from "./support/problems.ts";
import { cats, iris } from "./support/tables.ts";

const saved = (model) => JSON.parse(JSON.stringify(model));

function expectSameAnswers(copy, model, x) {
  expect(copy.decisionValues(x)).toEqual(model.decisionValues(x));
  expect(copy.predict(x)).toEqual(model.predict(x));
  for (const key of ["status", "parameters", "classes", "support", "machines", "scaling", "tube"]) {
    expect(copy[key], key).toEqual(model[key]);
  }
}

test.for(types)("a saved %s model answers identically", (type) => {
  forAll(problems(type, kernels), ({ data, options }) => {
    const { x, y } = clouds(data);
    const model = trainFeasible(x, y, options);
    const copy = svm.fromJSON(JSON.stringify(model));
    expectSameAnswers(copy, model, clouds({ ...data, seed: data.seed + 1 }).x);
    expect(saved(copy)).toEqual(saved(model));
  });
});

test.for([
  ["a hard margin", [[0], [1], [5]], [true, true, false], { cost: Infinity }],
  ["an infinite margin", [[3], [3]], [1, 2], {}],
  ["no support vectors", [[0], [1]], [0, 0.01], { type: "eps-regression", scale: false }],
  ["data far from the origin", [[1.7e9], [1.7e9 + 1]], ["a", "b"], { kernel: "linear", scale: false }],
])("a model with %s survives JSON", ([, x, y, options]) => {
  const model = svm.train(x, y, options);
  expectSameAnswers(svm.fromJSON(saved(model)), model, x);
});

test("probabilities and slices survive, and the training results are left out", () => {
  const model = svm.train(iris.x, iris.y, { probability: true, cross: 3, scale: false });
  const copy = svm.fromJSON(model.toJSON());
  const view = { x: [4, 8], y: [2, 5], width: 9, height: 7 };
  expect(copy.probabilities(iris.x)).toEqual(model.probabilities(iris.x));
  expect(copy.field(view)).toEqual(model.field(view));
  expect([copy.fitted, copy.confusion, copy.crossValidation]).toEqual([undefined, undefined, undefined]);
});

test("a model from a later version is refused as such", () => {
  expectError(
    () => svm.fromJSON({ ...saved(svm.train(cats.x, cats.y)), version: 99 }),
    "invalid-input",
    "version",
  );
});

test("text that is cut short, and any other JSON, is refused", () => {
  const text = JSON.stringify(svm.train(cats.x, cats.y));
  const cut = fc.nat(text.length - 1).map((length) => text.slice(0, length));
  forAll(
    fc.oneof(cut, fc.jsonValue(), fc.string()),
    (json) => void expectError(() => svm.fromJSON(json), "invalid-input"),
    300,
  );
});

/** The path to every value, taking only the first item of each array. */
function paths(value) {
  if (typeof value !== "object" || value === null) return [];
  const keys = Array.isArray(value) ? Object.keys(value).slice(0, 1) : Object.keys(value);
  return keys.flatMap((key) => [[key], ...paths(value[key]).map((path) => [key, ...path])]);
}

function changed(json, path, change) {
  const copy = structuredClone(json);
  const parent = path.slice(0, -1).reduce((value, key) => value[key], copy);
  parent[path.at(-1)] = change(parent[path.at(-1)]);
  return copy;
}

const richModel = () => saved(svm.train(iris.x, iris.y, { probability: true }));

test("a list that has lost an item, or a number that has become text, is refused", () => {
  const json = richModel();
  const damage = (value) =>
    Array.isArray(value) ? value.slice(1) : typeof value === "number" ? "seven" : value;
  const accepted = paths(json).filter((path) => {
    const damaged = changed(json, path, damage);
    return JSON.stringify(damaged) !== JSON.stringify(json) && !attempt(() => svm.fromJSON(damaged)).error;
  });
  expect(accepted).toEqual([]);
});

test("no change to one value crashes the engine or yields a model that gives NaN", () => {
  const json = richModel();
  for (const path of paths(json)) {
    for (const value of [undefined, null, NaN, -1, 0, 0.5, 2 ** 31, 1e300, "", [], {}]) {
      const { value: f = [] } = attempt(() =>
        svm.fromJSON(changed(json, path, () => value)).decisionValues(iris.x),
      );
      expect(f.some(Number.isNaN), `${path.join(".")} = ${value}`).toBe(false);
    }
  }
  expect(svm.train(cats.x, cats.y, { gamma: 10 }).confusion.flat()).toEqual([33, 8, 14, 89]);
});

test("a model stored as version 1 opens whole", () => {
  // On the scaled data, f = x₁ − x₂ − 1.
  const model = svm.fromJSON(version1);
  expect([...model.decisionValues([18, 1, 10, 3])]).toEqual([2, -4]);
  expect(model.predict([18, 1, 10, 3])).toEqual(["b", "a"]);
  expect(model.probabilities([18, 1])[1]).toBeCloseTo(1 / (1 + Math.exp(-4)), 12);
  expect(saved(model)).toEqual(version1);
});
