import { readFileSync } from "node:fs";
import { readTable } from "../../wasm/src/table/read-table.ts";

function table(name, target, predictors?) {
  const { columns, rows } = readTable(readFileSync(`data/${name}.csv`));
  return { columns, points: rows, target, predictors };
}

export const cats = table("cats", "Sex");
export const iris = table("iris", "Species");
const faithful = table("faithful", null, ["eruptions", "waiting"]);
const mcycle = table("mcycle", "accel");

/** Two text predictors, with a missing value in every kind of column. */
const mixed = {
  columns: [...iris.columns, "site"],
  points: iris.points.map((row, at) => {
    const cells = [...row, ["north", "East", "south"][at % 3]];
    return at % 25 === 3 ? cells.with(Math.floor(at / 25), null) : cells;
  }),
};

const AWKWARD = [
  'say "hi"',
  "back\\slash\\",
  "two\nlines",
  "貓 🐈",
  "`tick` $x {y} %s",
  "'); stop(1) #",
  "NA",
  "\u202eright",
];
const awkward = {
  columns: ['"); quit() #\n', "row.names", "größe\\", "if", "`class`", "..."],
  points: iris.points.map((row, at) => [...row.slice(0, 4), AWKWARD[Math.floor(at / 19)], AWKWARD[at % 5]]),
  target: "`class`",
};

const drawn = {
  points: [
    [0, 0, "a"],
    [2, 2, "a"],
    [2, 0, "b"],
    [3, 0, "b"],
    [-1, 1.5, "a"],
    [0.5, -2, "b"],
  ],
};
const relabelled = (scene, labels) => ({
  ...scene,
  points: scene.points.map((row, at) => row.with(4, labels[Math.floor(at / 50)])),
});

const wide = {
  points: Array.from({ length: 30 }, (_, row) => [
    ...Array.from({ length: 300 }, (_, column) => Math.sin(row * (column + 1))),
    "ab"[row % 2],
  ]),
};

const weighed = (weight) => ({
  ...cats,
  columns: [...cats.columns, "w"],
  points: cats.points.map((row, at) => [...row, weight(at)]),
});

/** What scikit-learn can do, and e1071 cannot. */
export const beyondE1071 = [
  ["a typed kernel", iris, { formula: "prod(exp(-gamma * sin(u - v)^2)) + (coef0 + 1 + u1 * v1)^2 + 2^-1" }],
  [
    "a typed kernel on z",
    mcycle,
    { type: "eps-regression", formula: "exp(-abs(u - v))", transform: ["sqrt(x)"] },
  ],
  ["fractional weights", weighed((row) => 0.5 + (row % 3)), { weights: "w", classWeights: "balanced" }],
];

const KERNELS = [
  { kernel: "linear" },
  { kernel: "polynomial", degree: 3, gamma: 0.5, coef0: 1 },
  { kernel: "radial", gamma: 0.7 },
  { kernel: "quadratic" },
];

const FORMULATIONS = [
  ["cats", cats, { type: "C-classification", cost: 2 }],
  ["iris", iris, { type: "C-classification" }],
  ["cats", cats, { type: "nu-classification", nu: 0.6 }],
  ["iris", iris, { type: "nu-classification", nu: 0.31 }],
  ["faithful", faithful, { type: "one-classification", nu: 0.2 }],
  ["mcycle", mcycle, { type: "eps-regression", cost: 3, epsilon: 0.2 }],
  ["mcycle", mcycle, { type: "nu-regression", nu: 0.4 }],
  ["drawn points", drawn, { type: "C-classification", cost: Infinity }],
];

/** Each is a name, a scene without options, and the options. */
export const cases = [
  ...FORMULATIONS.flatMap(([name, scene, options]) =>
    KERNELS.map((kernel) => [`${options.type}, ${kernel.kernel}, ${name}`, scene, { ...options, ...kernel }]),
  ),
  ["class weights", cats, { classWeights: { F: 3, M: 0.5 } }],
  ["inverse class weights", iris, { classWeights: "inverse", cost: 30 }],
  ["balanced class weights", cats, { classWeights: "balanced" }],
  [
    "a transform",
    cats,
    { kernel: "linear", transform: ["log(Bwt)", "-Hwt^2 / 10", "Bwt^-gamma * sin(pi * x2)"] },
  ],
  [
    "a transform of whole points",
    iris,
    { transform: ["sum(max(3, x))", "prod(sqrt(x))", "min(x1, x3)", "2"] },
  ],
  ["a transform, unscaled", drawn, { kernel: "linear", cost: Infinity, transform: ["x1 - x2", "abs(x2)"] }],
  ["a transform for a curve", mcycle, { type: "eps-regression", transform: ["tanh(x / 20)"] }],
  ["whole weights", weighed((row) => row % 4), { weights: "w" }],
  ["no scaling", cats, { scale: false }],
  ["some columns scaled", iris, { scale: [true, false, true, false] }],
  ["unscaled regression", mcycle, { type: "eps-regression", scale: false, cost: 50, gamma: 0.05 }],
  [
    "a constant column",
    { ...cats, columns: [...cats.columns, "one"], points: cats.points.map((row) => [...row, 1]) },
    {},
  ],
  ["text predictors and missing values", { ...mixed, target: "Sepal.Length" }, { type: "eps-regression" }],
  ["a text predictor of classes", { ...mixed, target: "Species" }, {}],
  [
    "only text predictors",
    { ...mixed, target: "Sepal.Length", predictors: ["Species", "site"] },
    { type: "eps-regression" },
  ],
  ["points on one vertical line", { points: [0, 1, 2, 3].map((y) => [0.5, y, y < 2 ? "a" : "b"]) }, {}],
  ["a tube that holds every point", { dataset: "wave" }, { epsilon: 5 }],
  ["a tube that holds every scaled point", mcycle, { type: "eps-regression", epsilon: 5 }],
  [
    "a constant target",
    { ...mcycle, points: mcycle.points.map(([time]) => [time, 3]) },
    { type: "eps-regression" },
  ],
  ["one class at nu = 1", faithful, { type: "one-classification", nu: 1 }],
  ["one class with a small f", faithful, { type: "one-classification", nu: 0.1, gamma: 0.001 }],
  ["a random split", { ...iris, split: { seed: 2, count: 40 } }, {}],
  ["hundreds of predictors", wide, {}],
  ["one predictor", { ...cats, predictors: ["Bwt"] }, {}],
  ["a subset and held-out rows", { ...iris, subset: [{ min: 40 }], holdout: 0.3 }, {}],
  ["a held-out class", { ...iris, subset: [{ min: 50 }], holdout: 0.91 }, {}],
  ["numbers as labels", relabelled(iris, [10, -1, 2]), { classWeights: { 10: 2, 2: 0.5 } }],
  ["labels that R sorts otherwise", relabelled(iris, ["b", "a", "B"]), {}],
  ["true and false", relabelled(iris, [true, false, true]), { classWeights: { true: 2 } }],
  ["awkward names and labels, and tied votes", awkward, { classWeights: "inverse", gamma: 2, cost: 20 }],
  ["folds and probabilities", iris, { cross: 5, probability: true }],
  ["folds in a regression", mcycle, { type: "nu-regression", cross: 5 }],
  ["folds for one class", faithful, { type: "one-classification", cross: 5 }],
];

/** Drops a row, moves one well outside the rest, and adds another. */
export function edit(points) {
  const shifted = (row, by) => row.map((cell, at) => (typeof cell === "number" && at < 2 ? cell + by : cell));
  return [shifted(points[1], -0.75), ...points.slice(2), shifted(points.at(-1), 0.3)];
}
