// Data and settings at which a formula divides by zero, overflows or has no single answer.
import { cross, deviation, mean, range } from "d3-array";
import { describe, expect, test } from "vitest";
import { attempt, expectClose, expectError, svm } from "./support/library.ts";
import { classPairs, expectOptimal } from "./support/oracle.ts";
import { clouds, convexKernels, kernels, types } from "./support/problems.ts";
import { cats, mcycle } from "./support/tables.ts";

describe.for(types)("%s", (type) => {
  const { x, y } = clouds({ type });

  test.for(kernels)("copes with all points at one place under the %s kernel", (kernel) => {
    const same = x.map(() => [3, -1]);
    const train = () => svm.train(same, y, { type, kernel });
    if (type === "nu-classification") expectError(train, "infeasible-nu");
    else expectOptimal(train(), same, y);
  });

  test("scales the other columns beside a constant one", () => {
    const options = { type, gamma: 0.5, tolerance: 1e-7 };
    const stretched = x.map(([u, v]) => [1000 * u, 0.1, v / 1000]);
    const expected = svm.train(x, y, options).decisionValues(x);
    expectClose(svm.train(stretched, y, options).decisionValues(stretched), expected, 0.001);
  });

  test.for([1e-150, 1e150])("scales columns of the order of %d", (unit) => {
    const options = { type, tolerance: 1e-7 };
    const converted = x.map((point) => point.map((value) => value * unit));
    const expected = svm.train(x, y, options).decisionValues(x);
    expectClose(svm.train(converted, y, options).decisionValues(converted), expected, 0.001);
  });

  test.for([
    [100, { kernel: "polynomial", degree: 90, gamma: 1 }],
    [1e100, { kernel: "quadratic" }],
    [1e170, { kernel: "linear" }],
  ])("reports overflow for values near %d under %j", ([size, options]) => {
    const large = x.map((point) => point.map((value) => value * size));
    expectError(() => svm.train(large, y, { type, ...options, scale: false }), "overflow");
  });

  test.for(["polynomial", "quadratic"])("is right or ill-conditioned on huge %s kernel values", (kernel) => {
    const far = x.map(([u, v]) => [u, v + 200_000]);
    const { value, error } = attempt(() =>
      svm.train(far, y, { type, kernel, degree: 2, gamma: 1, scale: false }),
    );
    if (value) expectOptimal(value, far, y);
    else expect(error.code, error.message).toBe("ill-conditioned");
  });
});

describe("ν", () => {
  const unbalanced = (few, many) => {
    const { x } = clouds({ rows: few + many, spread: 0.3 });
    const y = range(few + many).map((row) => (row < few ? "few" : "many"));
    return { x: x.map(([u, v], row) => [u + (row < few ? 9 : 0), v]), y };
  };

  test.for(
    cross(
      [
        [1, 9],
        [3, 21],
        [7, 33],
      ],
      convexKernels.slice(0, 4),
    ),
  )("is feasible up to its limit: %j", ([[few, many], kernel]) => {
    const { x, y } = unbalanced(few, many);
    const limit = (2 * few) / (few + many);
    const options = { type: "nu-classification", kernel, coef0: 1 };
    expectOptimal(svm.train(x, y, { ...options, nu: limit }), x, y);
    expectError(() => svm.train(x, y, { ...options, nu: limit + 0.001 }), "infeasible-nu", String(limit));
  });

  test("is limited by the most unequal pair of classes", () => {
    const y = [..."a".repeat(8), ..."b".repeat(18), "c", "c"];
    expectError(
      () => svm.train(clouds({ rows: 28 }).x, y, { type: "nu-classification", nu: 0.5 }),
      "infeasible-nu",
      /0\.2\b/,
    );
  });

  test.for(["linear", "quadratic"])("is refused where it leaves the %s kernel no margin", (kernel) => {
    expectError(
      () => svm.train(cats.x, cats.y, { type: "nu-classification", kernel, nu: 0.05 }),
      "infeasible-nu",
      /small/,
    );
  });

  test.for(cross(["nu-classification", "one-classification", "nu-regression"], convexKernels))(
    "may be 1: %j",
    ([type, kernel]) => {
      const { x, y } = clouds({ type });
      expectOptimal(svm.train(x, y, { type, kernel, nu: 1 }), x, y);
    },
  );

  test("does not silently ignore class weights", () => {
    const options = { type: "nu-classification", nu: 0.6 };
    const { value, error } = attempt(() =>
      svm.train(cats.x, cats.y, { ...options, classWeights: { F: 1.5 } }),
    );
    if (error) expect(error.message).toMatch("classWeights");
    else expect(value.machines).not.toEqual(svm.train(cats.x, cats.y, options).machines);
  });
});

describe("regression", () => {
  test.for(kernels)("takes the middle of the targets when all fit in the tube: %s", (kernel) => {
    const options = { type: "eps-regression", kernel, epsilon: 1, scale: false };
    const model = svm.train([[0], [1], [2], [3]], [5, 5.1, 5.8, 5.2], options);
    expect(model.support).toEqual([]);
    expectClose(model.predict([[0], [9]]), [5.4, 5.4], 1e-9);
  });

  test.for(["eps-regression", "nu-regression"])("%s predicts a constant target", (type) => {
    expectClose(
      svm
        .train(
          mcycle.x,
          mcycle.x.map(() => 7),
          { type },
        )
        .predict([[1], [30]]),
      [7, 7],
      0.001,
    );
  });

  test.for(["eps-regression", "nu-regression"])("%s loses nothing to targets far from zero", (type) => {
    const options = { type, gamma: 0.1, cost: 100, scale: false, tolerance: 1e-5 };
    const far = svm
      .train(
        mcycle.x,
        mcycle.y.map((value) => value + 1.7e9),
        options,
      )
      .predict(mcycle.x);
    expectClose(
      far.map((value) => value - 1.7e9),
      svm.train(mcycle.x, mcycle.y, options).predict(mcycle.x),
      0.001,
    );
  });
});

test("scaling uses the mean and the n − 1 deviation of the columns chosen", () => {
  const weights = cats.x.map(([body]) => body);
  const { center, scale } = svm.train(cats.x, cats.y, { scale: [true, false] }).scaling;
  expectClose([...center, ...scale], [mean(weights), 0, deviation(weights), 1], 1e-12);
});

test("an earlier model's scaling is used as it is", () => {
  const scale = svm.scaling(mcycle.x, mcycle.y, { type: "eps-regression" });
  expectClose([scale.target.center, scale.target.scale], [mean(mcycle.y), deviation(mcycle.y)], 1e-12);
  expect(
    svm.train(mcycle.x.slice(50), mcycle.y.slice(50), { type: "eps-regression", scale }).scaling,
  ).toEqual(scale);
});

test("f = 0 gives the earlier class", () => {
  expect(svm.train([[3], [3]], ["b", "a"]).predict([[3]])).toEqual(["a"]);
});

test("the vote goes to the most wins, and a tie to the largest sum of decision values", () => {
  const { x, y } = clouds({ rows: 60, classes: 5, spread: 1.2 });
  const model = svm.train(x, y, { kernel: "linear" });
  let ties = 0;
  for (const point of clouds({ rows: 2000, seed: 2, spread: 1.5 }).x) {
    const tally = model.classes.map((label) => ({ label, wins: 0, total: 0 }));
    for (const [machine, f] of model.decisionValues([point]).entries()) {
      const [earlier, later] = classPairs(5)[machine].map((index) => tally[index]);
      (f > 0 ? later : earlier).wins++;
      later.total += f;
      earlier.total -= f;
    }
    const [first, second] = tally.sort((a, b) => b.wins - a.wins || b.total - a.total);
    if (first.wins === second.wins) ties++;
    expect(model.predict([point])).toEqual([first.label]);
  }
  expect(ties).toBeGreaterThan(0);
});
