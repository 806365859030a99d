import { sum } from "d3-array";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { generate } from "../shapes.mjs";
import { expectClose, svm } from "./support/library.ts";
import { evaluate, expectOptimal } from "./support/oracle.ts";
import { clouds, forAll, kernels, problems, trainFeasible, types } from "./support/problems.ts";
import { cats } from "./support/tables.ts";

describe.for(types)("%s", (type) => {
  test.for(kernels)("meets the optimality conditions with the %s kernel", (kernel) => {
    forAll(problems(type, [kernel]), ({ data, options }) => {
      const { x, y } = clouds(data);
      expectOptimal(trainFeasible(x, y, options), x, y);
    });
  });

  test("stays optimal when rows repeat, with any targets", () => {
    forAll(problems(type), ({ data, options }) => {
      const { x, y } = clouds(data);
      const coarse = x.map((point) => point.map((value) => Math.round(2 * value) / 2));
      expectOptimal(trainFeasible(coarse, y, options), coarse, y);
    });
  });

  test("gives as decision values the kernel sums of its machines", () => {
    forAll(problems(type, kernels), ({ data, options }) => {
      const { x, y } = clouds(data);
      const model = trainFeasible(x, y, options);
      const probe = clouds({ ...data, seed: data.seed + 1, rows: 9 }).x;
      const { center, scale } = model.scaling.target ?? { center: 0, scale: 1 };
      const sums = probe.flatMap((point) =>
        model.machines.map((machine) => evaluate(model, machine, x, point).f),
      );
      expectClose(
        model.decisionValues(probe),
        sums.map((f) => center + scale * f),
        1e-5,
      );
    });
  });

  test.for([
    { columns: 2, options: { gamma: 1, cost: 10 } },
    { columns: 2, options: { gamma: 200 } },
    { columns: 2, options: { kernel: "polynomial", coef0: 1, cost: 100 } },
    { columns: 3, options: { gamma: 10, cost: 30 } },
    { columns: 20, options: { kernel: "polynomial", coef0: 1 } },
    { columns: 20, options: { kernel: "polynomial" } },
    { columns: 2, options: { kernel: "sigmoid", coef0: -1 } },
    { columns: 20, options: { kernel: "sigmoid" } },
    { columns: 20, options: {} },
    { columns: 20, options: { cacheSize: 0.1 } },
  ])("is optimal on 700 rows: %j", ({ columns, options }) => {
    const { x, y } = clouds({ type, rows: 700, columns });
    expectOptimal(svm.train(x, y, { type, ...options }), x, y);
  });
});

test.for([
  ["noisy moons", { gamma: 1, cost: 1000 }],
  ["spirals", { gamma: 10, cost: 100 }],
  ["checkerboard", { gamma: 2, cost: 1000 }],
  ["rare class", { kernel: "linear", cost: 100 }],
  ["repeated points", { gamma: 2, cost: 10 }],
  ["repeated points", { kernel: "polynomial", coef0: 1 }],
  ["noisy moons", { gamma: 30, cost: 10 }],
])("2,500 points of %s are solved with %j", ([shape, options]) => {
  const { x, y } = generate(shape, 2500, 5);
  expectOptimal(svm.train(x, y, options), x, y);
});

test("a row of zeros, whose kernel values all vanish, is solved with the rest", () => {
  const { x, y } = clouds({ rows: 700, columns: 20 });
  x[3].fill(0);
  x[4].fill(1e-12);
  expectOptimal(svm.train(x, y, { kernel: "polynomial", scale: false }), x, y);
});

test("a ν-regression that needs little of its allowance is the ε-regression with no tube", () => {
  const steep = {
    gamma: fc.constantFrom(10, 100, 1000),
    degree: fc.integer({ min: 2, max: 5 }),
    cost: fc.constantFrom(10, 1e3, 1e6),
  };
  forAll(problems("nu-regression", ["polynomial"], steep), ({ data, options }) => {
    const { x, y } = clouds({ ...data, columns: 15 });
    const model = svm.train(x, y, options);
    expectOptimal(model, x, y);
    expect(model.tube).toBeLessThan(0.001 * (model.scaling.target?.scale ?? 1));
    const other = svm.train(x, y, { ...options, type: "eps-regression", epsilon: 0 });
    const probe = clouds({ ...data, columns: 15, seed: data.seed + 1 }).x;
    expectClose(model.predict(probe), other.predict(probe), 0.01);
  });
});

test("class weights multiply the cost", () => {
  const weighted = { classWeights: fc.constantFrom({ a: 5 }, { a: 0.1, b: 3 }) };
  forAll(problems("C-classification", undefined, weighted), ({ data, options }) => {
    const { x, y } = clouds(data);
    const model = svm.train(x, y, options);
    expect(model.classWeights).toEqual(model.classes.map((label) => options.classWeights[label] ?? 1));
    expectOptimal(model, x, y);
  });
});

test("inverse weights are one over each class's count", () => {
  const model = svm.train(cats.x, cats.y, { classWeights: "inverse", cost: 100 });
  expectClose(model.classWeights, [1 / 47, 1 / 97], 1e-12);
  expectOptimal(model, cats.x, cats.y);
});

test("the margin is 1/‖w‖, and the objective is ½‖w‖² − Σα", () => {
  forAll(problems("C-classification"), ({ data, options }) => {
    const { x, y } = clouds({ ...data, classes: 2 });
    const model = svm.train(x, y, options);
    const [machine] = model.machines;
    const { support, coefficients, bias, margin, objective, kktViolation, bounded } = machine;
    const normSquared = sum(
      support,
      (row, i) => coefficients[i] * (evaluate(model, machine, x, x[row]).f - bias),
    );
    expectClose(
      [margin ** -2, objective],
      [normSquared, normSquared / 2 - sum(coefficients, Math.abs)],
      0.002,
    );
    expect(kktViolation).toBeLessThanOrEqual(0.001);
    expect(bounded).toEqual(coefficients.map((c) => Math.abs(c) >= options.cost * (1 - 1e-12)));
  });
});

test("the check of optimality refuses a model that is a little off", () => {
  const { status, parameters, classes, classWeights, scaling, machines } = svm.train(cats.x, cats.y);
  const moved = machines.map((machine) => ({ ...machine, bias: machine.bias + 0.003 }));
  const model = { status, parameters, classes, classWeights, scaling, machines: moved };
  expect(() => expectOptimal(model, cats.x, cats.y)).toThrow(/row/);
});
