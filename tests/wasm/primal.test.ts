import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { seeded } from "../../web/src/scene/random.ts";
import { expectClose, expectError, svm } from "./support/library.ts";
import { seven, signs } from "./support/problems.ts";

const HARD = { kernel: "linear", cost: Infinity, scale: false, tolerance: 1e-8 };
const RUNS = { seed: 16, numRuns: 25 };

/** James, Witten, Hastie and Tibshirani, exercise 9.3, whose answer is f = −2x₁ + 2x₂ + 1. */
const exercise = {
  x: [
    [3, 4],
    [2, 2],
    [4, 4],
    [1, 4],
    [2, 1],
    [4, 3],
    [4, 1],
  ],
  y: [1, 1, 1, 1, -1, -1, -1],
};

/** Two clouds in units of very different sizes, `apart` standard deviations from each other. */
function clouds(seed, size, apart, units = [1, 1]) {
  const random = seeded(seed);
  const y = Array.from({ length: size }, (_, row) => (row % 3 ? 1 : -1));
  return {
    random,
    y,
    x: y.map((sign) => units.map((unit) => unit * (3 + (sign * apart) / 2 + random.normal()))),
  };
}

describe("a line of one's own", () => {
  test("has the slack and the objective worked out by hand", () => {
    // f = x₂ − 2.5 is 1.5, −0.5, 1.5, 1.5 and −1.5, 0.5, −1.5.
    const trial = svm.tryLine(exercise.x, exercise.y, { w: [0, 1], bias: -2.5 }, { cost: 10 });
    expect([...trial.slack]).toEqual([0, 1.5, 0, 0, 0, 1.5, 0]);
    expect(trial).toMatchObject({
      errors: 2,
      margin: 1,
      clearance: -0.5,
      norm: 0.5,
      totalSlack: 3,
      objective: 30.5,
    });
  });

  test("costs infinitely much under a hard margin, only if a point is inside it", () => {
    const objective = (w, bias) =>
      svm.tryLine(exercise.x, exercise.y, { w, bias }, { cost: Infinity }).objective;
    expect([objective([-2, 2], 1), objective([-1, 1], 0.5)]).toEqual([4, Infinity]);
  });

  test("never beats the optimum, however a seeded search moves it", () => {
    const costs = fc.constantFrom(0.05, 1, 100);
    fc.assert(
      fc.property(fc.nat(), costs, fc.boolean(), (seed, cost, scale) => {
        const { x, y, random } = clouds(seed, 30, 1.5, scale ? [1, 500] : [1, 1]);
        const model = svm.train(x, y, { kernel: "linear", cost, scale, tolerance: 1e-9 });
        const objective = (line) => svm.tryLine(x, y, line, { cost, scale: model.scaling.scale }).objective;
        const optimum = -model.machines[0].objective;
        expect(objective(svm.plane(model)) / optimum).toBeCloseTo(1, 6);
        let best = { w: [0, 0], bias: 0 };
        for (let round = 0; round < 300; round++) {
          const size = 10 ** (-4 * random.uniform());
          const from = round % 2 ? best : svm.plane(model);
          const w = Array.from(
            from.w,
            (each, at) => each + (size * random.normal()) / model.scaling.scale[at],
          );
          const line = { w, bias: from.bias + size * random.normal() };
          expect(objective(line)).toBeGreaterThan(optimum * (1 - 1e-9));
          if (objective(line) < objective(best)) best = line;
        }
      }),
      RUNS,
    );
  });

  test("is refused with the cause", () => {
    const line = { w: [0, 1], bias: 0 };
    expectError(() => svm.tryLine(exercise.x, [1, -1], line), "invalid-input", /signs/);
    expectError(() => svm.tryLine([[0, 0]], [0], line), "invalid-input", /sign/);
    expectError(() => svm.tryLine([[0, 0]], [1], { w: [Number.NaN, 1], bias: 0 }), "invalid-input", /w/);
  });
});

test.each(["C-classification", "eps-regression"])("w and b in the data's units give the f of %s", (type) => {
  const { x, y } = clouds(3, 40, 2, [0.01, 900]);
  const model = svm.train(x, type === "eps-regression" ? x.map(([a, b]) => 50 + 300 * a - b) : y, {
    type,
    kernel: "linear",
  });
  const { w, bias } = svm.plane(model);
  expectClose(
    x.map(([a, b]) => w[0] * a + w[1] * b + bias),
    [...model.decisionValues(x)],
    1e-6,
  );
});

describe("hulls", () => {
  test("have only corners, anticlockwise", () => {
    const square = [
      [1, 1],
      [0, 0],
      [2, 2],
      [1, 0],
      [0, 2],
      [2, 0],
      [2, 0],
    ];
    expect(Array.from(svm.convexHull(square), (row) => square[row])).toEqual([
      [0, 0],
      [2, 0],
      [2, 2],
      [0, 2],
    ]);
    expect([
      ...svm.convexHull([
        [0, 0],
        [2, 2],
        [1, 1],
      ]),
    ]).toEqual([0, 1]);
  });

  test("hold every point, and are twice the margin apart", () => {
    fc.assert(
      fc.property(fc.nat(), (seed) => {
        const { x, y } = clouds(seed, 24, 9);
        const model = svm.train(x, y, HARD);
        const ends = svm.closestPoints(model);
        expect(Math.hypot(ends[0][0] - ends[1][0], ends[0][1] - ends[1][1])).toBeCloseTo(
          2 * model.machines[0].margin,
          5,
        );
        for (const [side, sign] of [-1, 1].entries()) {
          const own = x.filter((_, row) => y[row] === sign);
          const corners = Array.from(svm.convexHull(own), (row) => own[row]);
          corners.forEach((a, at) => {
            const b = corners[(at + 1) % corners.length];
            const turns = [...own, ends[side]].map(
              (p) => (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]),
            );
            expect(Math.min(...turns)).toBeGreaterThan(-1e-9);
          });
        }
      }),
      RUNS,
    );
  });
});

test("the losses have their textbook values, far out too", () => {
  const scores = [-1000, -1, 0, 0.5, 1, 1000];
  expect([...svm.loss("hinge", scores)]).toEqual([1001, 2, 1, 0.5, 0, 0]);
  expect([...svm.loss("zero-one", scores)]).toEqual([1, 1, 1, 0, 0, 0]);
  expect([...svm.loss("epsilon-insensitive", scores, 0.5)]).toEqual([999.5, 0.5, 0, 0, 0.5, 999.5]);
  expectClose(svm.loss("logistic", scores), [1000, 1.313262, Math.LN2, 0.474077, 0.313262, 0], 1e-6);
  expectError(() => svm.loss("squared", scores), "invalid-input", /hinge/);
});

describe("ties", () => {
  const tiesOf = (x, y, options = HARD) => svm.ties(svm.train(x, y, options), x, y);

  test.each([1e-3, 1e-8])(
    "five points of Lin's example are on the margin, where four would do (%d)",
    (tolerance) => {
      const kernel = { kernel: "polynomial", degree: 2, gamma: 1, coef0: 1, tolerance };
      const { onMargin, unique } = tiesOf(seven, signs, { ...HARD, ...kernel });
      expect([[...onMargin], unique]).toEqual([[0, 1, 1, 1, 1, 1, 0], false]);
    },
  );

  test("a point on the margin that could take no share leaves α unique", () => {
    const { onMargin, unique } = tiesOf(
      [
        [0, 0],
        [2, 0],
        [2, 1],
        [2, 3],
      ],
      [-1, 1, 1, 1],
    );
    expect([[...onMargin], unique]).toEqual([[1, 1, 1, 1], true]);
  });

  test("two points on either side of a support vector could take its place", () => {
    expect(
      tiesOf(
        [
          [0, 0],
          [2, 0],
          [2, 1],
          [2, -3],
        ],
        [-1, 1, 1, 1],
      ).unique,
    ).toBe(false);
  });

  test("points in general position have one α, until a support vector is repeated", () => {
    fc.assert(
      fc.property(fc.nat(), fc.constantFrom("linear", "radial", "quadratic"), (seed, kernel) => {
        const { x, y } = clouds(seed, 30, 9);
        const options = { ...HARD, kernel };
        const [row] = svm.train(x, y, options).support;
        expect([
          tiesOf(x, y, options).unique,
          tiesOf([...x, x[row]], [...y, y[row]], options).unique,
        ]).toEqual([true, false]);
      }),
      RUNS,
    );
  });
});

describe("logistic regression", () => {
  /** At the optimum, each coefficient is C·y·P(the wrong class), and they sum to 0. */
  function expectStationary(x, y, options, bound = 2e-3) {
    const model = svm.train(x, y, options);
    const fit = svm.logistic(model, x, y);
    const { coefficients } = fit.machines[0];
    const cost = (row) => options.cost * (options.classWeights?.[y[row]] ?? 1);
    const f = fit.decisionValues(x);
    const wrong = y.map((sign, row) => 1 / (1 + Math.exp(sign * f[row])));
    expectClose(
      coefficients.map((each, row) => (each * y[row]) / cost(row)),
      wrong,
      bound,
    );
    expect(Math.abs(coefficients.reduce((sum, each) => sum + each))).toBeLessThan(1e-3);
  }

  test("meets its optimality conditions", () => {
    const kernels = fc.constantFrom(
      { kernel: "linear" },
      { kernel: "polynomial", degree: 1, coef0: -2 },
      { kernel: "polynomial", degree: 4, coef0: 1 },
      { kernel: "quadratic", classWeights: { 1: 0.2 } },
      { gamma: 0.01 },
      { gamma: 3 },
      { gamma: 1000 },
    );
    const costs = fc.constantFrom(0.01, 1, 1e4);
    fc.assert(
      fc.property(fc.nat(), kernels, costs, fc.constantFrom(1, 9), (seed, kernel, cost, apart) => {
        const { x, y } = clouds(seed, 120, apart, [1, 40]);
        expectStationary(x, y, { ...kernel, cost });
      }),
      { ...RUNS, numRuns: 60 },
    );
  });

  test("takes 1,000 points", () => {
    const { x, y } = clouds(1, 1000, 1.5);
    expectStationary(x, y, { gamma: 2, cost: 10 });
  });

  test("keeps the names of its pair of classes, and gives probabilities", async () => {
    const [x, y] = [[[0], [1], [3], [4], [6], [7]], [..."aabbcc"]];
    const fit = await svm.logisticAsync(svm.train(x, y, { kernel: "linear" }), x, y, 2);
    expect([fit.classes, fit.predict([[3], [7]])]).toEqual([
      ["b", "c"],
      ["b", "c"],
    ]);
    expectClose(fit.probabilities([[5]]), [0.5, 0.5], 1e-4);
    expectClose(svm.fromJSON(fit.toJSON()).decisionValues([[2]]), [...fit.decisionValues([[2]])], 1e-12);
  });

  test("says why it has no answer", () => {
    const { x, y } = exercise;
    expectError(() => svm.logistic(svm.train(x, y, HARD), x, y), "invalid-input", /cost.*finite/);
    expectError(
      () => svm.logistic(svm.train(x, y, { kernel: "sigmoid" }), x, y),
      "invalid-input",
      /inner product/,
    );
  });
});
