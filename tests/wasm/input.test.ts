import { range } from "d3-array";
import { describe, expect, test } from "vitest";
import { expectError, svm } from "./support/library.ts";
import { clouds, types } from "./support/problems.ts";
import { cats } from "./support/tables.ts";

const refuses = (work, ...mentions) => expectError(work, "invalid-input", ...mentions);
const line = [[0], [1], [5], [6]];

describe("an option is refused by name", () => {
  const bad = {
    gamma: [NaN, -1, Infinity, "1"],
    degree: [NaN, -1, 2.5, Infinity],
    coef0: [NaN, Infinity],
    cost: [NaN, 0, -1, -Infinity, "10"],
    nu: [NaN, 0, 1.5],
    epsilon: [NaN, -0.1, Infinity],
    tolerance: [NaN, 0, -1, Infinity],
    cross: [NaN, -1, 1, 2.5, 1000],
    seed: [NaN, 0.5],
    cacheSize: [NaN, -1],
    timeLimit: [NaN, -1],
    kernel: ["rbf", 2],
    type: ["regression"],
    scale: ["yes", [true], { center: [0, 0], scale: [1, 0] }, { center: [NaN, 0], scale: [1, 1] }],
    classWeights: [{ F: 0 }, { F: -1 }, { F: NaN }, { F: Infinity }, { G: 2 }, "equal"],
    probability: ["no"],
    shrinking: ["no"],
    warmStart: [{}, 3],
  };
  const usedBy = {
    nu: { type: "nu-classification" },
    degree: { kernel: "polynomial" },
    coef0: { kernel: "polynomial" },
  };
  test.for(Object.entries(bad).flatMap(([name, values]) => values.map((value) => [name, value])))(
    "%s: %o",
    ([name, value]) => {
      refuses(() => svm.train(cats.x, cats.y, { ...usedBy[name], [name]: value }), name);
    },
  );
});

test.for([
  ["kernal", "kernel"],
  ["cachesize", "cacheSize"],
  ["class.weights", "classWeights"],
  ["Cost", "cost"],
])("the unknown option %s suggests %s", ([typed, meant]) => {
  refuses(() => svm.train(cats.x, cats.y, { [typed]: 1 }), typed, meant);
});

test.for([
  ["one-classification", { probability: true }],
  ["one-classification", { classWeights: "inverse" }],
  ["eps-regression", { classWeights: "inverse" }],
  ["eps-regression", { cost: Infinity }],
  ["nu-regression", { cost: Infinity }],
])("%s refuses %o, which has no meaning for it", ([type, options]) => {
  const { x, y } = clouds({ type });
  refuses(() => svm.train(x, y, { type, ...options }), ...Object.keys(options));
});

test("an option that is undefined takes its default", () => {
  expect(svm.train(cats.x, cats.y, { cost: undefined }).parameters.cost).toBe(1);
});

describe.for(types)("%s", (type) => {
  const { x, y } = clouds({ type });
  const model = () => svm.train(x, y, { type });

  test.for([NaN, Infinity, null, undefined, "", "two"])("names the row that holds %o", (value) => {
    const damaged = x.with(17, [1, value]);
    expect(refuses(() => svm.train(damaged, y, { type }), /row/i).rows).toEqual([17]);
    refuses(() => model().predict(damaged), /row/i);
  });

  test.for([[[1]], [[1, 2, 3]], [null]])("names a row of another length: %j", ([row]) => {
    refuses(() => svm.train(x.with(17, row), y, { type }), /row/i, "17");
  });

  test("refuses no rows, no columns, and new points of another width", () => {
    refuses(() => svm.train([], y && [], { type }), /row/i);
    refuses(
      () =>
        svm.train(
          x.map(() => []),
          y,
          { type },
        ),
      /column/i,
    );
    refuses(() => model().predict([[1, 2, 3]]), /column/i);
  });

  test("predicts nothing for no rows", () => {
    expect(model().predict([])).toEqual([]);
  });

  test("takes rows that are typed arrays", () => {
    const typed = x.map((point) => Float64Array.from(point));
    expect(svm.train(typed, y, { type }).decisionValues(typed)).toEqual(model().decisionValues(x));
  });

  test("keeps no hold on the caller's arrays", () => {
    const copy = structuredClone(x);
    const trained = svm.train(copy, y, { type });
    for (const point of copy) point.fill(0);
    expect(trained.fitted).toEqual(model().fitted);
    expect(trained.decisionValues(x)).toEqual(model().decisionValues(x));
  });
});

test.for(types.filter((type) => type !== "one-classification"))(
  "%s refuses missing targets, or too few",
  (type) => {
    const { x, y } = clouds({ type });
    for (const value of [NaN, null, undefined])
      refuses(() => svm.train(x, y.with(17, value), { type }), "17");
    refuses(() => svm.train(x, y.slice(1), { type }), "39", "40");
    refuses(() => svm.train(x, null, { type }));
  },
);

test.for([Float64Array, Float32Array, Int16Array, Array])("one flat %o holds the rows in turn", (Flat) => {
  const x = cats.x.map((point) => point.map((value) => Math.round(10 * value)));
  const y = Uint8Array.from(cats.y, (sex) => (sex === "M" ? 1 : 0));
  const flat = Flat.from(x.flat());
  expect(svm.train(flat, y).predict(flat)).toEqual(svm.train(x, [...y]).predict(x));
  refuses(() => svm.train(flat.slice(1), y));
});

test.for([
  [
    [10, -2, 9, 10],
    [-2, 9, 10],
  ],
  [
    ["b", "B", "a", "10"],
    ["10", "B", "a", "b"],
  ],
  [
    ["😀", "～", "é", "z"],
    ["z", "é", "～", "😀"],
  ],
  [
    [true, true, false, false],
    [false, true],
  ],
  [
    ["__proto__", "constructor", "", ""],
    ["", "__proto__", "constructor"],
  ],
])("the labels %j sort as %j, and come back as they went in", ([y, classes]) => {
  const model = svm.train(line, y, { cost: Infinity, gamma: 20 });
  expect(model.classes).toEqual(classes);
  expect(model.predict(line)).toEqual(y);
  expect(model.classWeights).toEqual(classes.map(() => 1));
});

test("targets of the wrong kind are refused", () => {
  refuses(() => svm.train(line, [0.5, 1, 2, 2], { type: "nu-classification" }), "regression");
  refuses(() => svm.train(line, ["a", "a", "b", "b"], { type: "eps-regression" }), /number/);
  refuses(() => svm.train(line, [1, "1", 2, 2]));
  refuses(() => svm.train(line, [7, 7, 7, 7], { type: "nu-classification" }), "class");
});

describe("limits", () => {
  const alternating = (rows) => Uint8Array.from({ length: rows }, (_, row) => row % 2);

  test.for([
    [100_000, 2],
    [20, 1000],
  ])("%d rows of %d columns are within them", ([rows, columns]) => {
    const y = alternating(rows);
    const x = Float32Array.from(
      { length: rows * columns },
      (_, i) => 4 * y[Math.floor(i / columns)] + Math.sin(i),
    );
    expect(svm.train(x, y, { kernel: "linear" }).confusion).toEqual([
      [rows / 2, 0],
      [0, rows / 2],
    ]);
  });

  test("100 classes are within them", () => {
    const y = range(100);
    expect(
      svm.train(
        y.map((label) => [label]),
        y,
        { kernel: "linear", scale: false, cost: 10 },
      ).fitted,
    ).toEqual(y);
  });

  test.for([
    [5_000_000, 1],
    [2, 1_000_000],
    [100_000, 1000],
  ])("%d rows of %d columns are too large", ([rows, columns]) => {
    expectError(() => svm.train(new Uint8Array(rows * columns), alternating(rows)), "too-large", /\d/);
  });

  test("a column of identifiers has too many classes", () => {
    expectError(
      () =>
        svm.train(
          range(5000).map((id) => [id]),
          range(5000),
        ),
      "too-large",
      "class",
    );
  });
});
