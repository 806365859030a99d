import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { seeded } from "../../web/src/scene/random.ts";
import { svm } from "./support/library.ts";

const iris = svm.readTable(readFileSync("data/iris.csv")).rows;
const [irisX, irisY] = [iris.map((row) => row.slice(0, 4)), iris.map((row) => row[4])];
const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));

function noise(rows, columns, seed = 1) {
  const { normal } = seeded(seed);
  return Array.from({ length: rows }, () => Array.from({ length: columns }, normal));
}

describe("principal components", () => {
  test("are those of R's prcomp on the irises", () => {
    const scaled = svm.principalComponents(irisX);
    expect([...scaled.first]).toEqual(near([0.5210659, -0.2693474, 0.5804131, 0.5648565], 6));
    expect([...scaled.second]).toEqual(near([0.3774176, 0.9232957, 0.0244916, 0.066942], 6));
    expect([...scaled.shares]).toEqual(near([0.7296, 0.2285], 4));
    expect([...svm.principalComponents(irisX, false).shares]).toEqual(near([0.92462, 0.05307], 5));
  });

  test("find two planted directions among a thousand columns", () => {
    const u = Array.from({ length: 1000 }, (_, at) => (at % 2 ? 1 : -1) / Math.sqrt(1000));
    const v = u.map(Math.abs);
    const x = noise(80, 1000).map((row, at) =>
      row.map(
        (cell, column) => cell + (at % 2 ? 300 : -300) * u[column] + (at % 4 < 2 ? 200 : -200) * v[column],
      ),
    );
    const { first, second } = svm.principalComponents(x, false);
    expect([Math.abs(dot(u, first)), dot(v, second)]).toEqual(near([1, 1], 3));
  });

  test.each([
    ["points on a line", [0, 1, 2, 3].map((t) => [t, 2 * t, 5])],
    ["one place", [0, 1].map(() => [1, 2, 3])],
  ])("are two unit vectors at right angles for %s", (_, x) => {
    const { first, second } = svm.principalComponents(x);
    expect([dot(first, first), dot(second, second), dot(first, second)]).toEqual(near([1, 1, 0], 9));
  });
});

describe("the best columns", () => {
  const x = noise(400, 12);

  test("are those that make the classes, even where neither does so alone", () => {
    const labels = x.map((row) => row[3] * row[9] > 0);
    expect(svm.bestColumns(x, labels)).toEqual([3, 9]);
  });

  test("are found among thousands", () => {
    const wide = noise(120, 3000);
    const labels = wide.map((row) => row[17] + row[2500] > 0);
    expect(svm.bestColumns(wide, labels)).toEqual([17, 2500]);
  });

  test("are one for a regression", () => {
    const y = x.map((row) => row[7] ** 2 + 0.2 * row[1]);
    expect(svm.bestColumns(x, y, true)).toEqual([7]);
  });
});

describe("importance", () => {
  test("is |w| for a linear model on scaled columns", () => {
    const model = svm.train(irisX.slice(50), irisY.slice(50), { kernel: "linear" });
    expect([...svm.importance(model, irisX.slice(50))]).toEqual(
      near([...svm.normal(model)].map(Math.abs), 8),
    );
  });

  test("sees a ring's two columns, and nothing in a constant one", () => {
    const x = noise(300, 5).map((row) => [...row, 7]);
    const labels = x.map((row) => row[1] ** 2 + row[4] ** 2 > 1.4);
    const [a, ring1, b, c, ring2, constant] = svm.importance(svm.train(x, labels, { cost: 10 }), x);
    expect(Math.min(ring1, ring2)).toBeGreaterThan(2 * Math.max(a, b, c));
    expect(constant).toBe(0);
  });
});

describe("a field along two directions", () => {
  const kernels = ["radial", "linear", "polynomial", "sigmoid", "quadratic", "truncated-radial"];
  const direction = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 4, maxLength: 4 });

  test.each(kernels)("is f at those points: %s", (kernel) => {
    const model = svm.train(irisX, irisY, { kernel, gamma: 0.4, coef0: 0.5 });
    const check = (u, v, throughMean) => {
      fc.pre(dot(u, v) ** 2 < dot(u, u) * dot(v, v));
      const at = throughMean ? [...model.scaling.center] : irisX[70];
      const view = { x: [-0.3, 0.2], y: [-0.1, 0.3], width: 60, height: 50, at };
      const field = model.field({ ...view, directions: [u, v] });
      const points = Array.from({ length: 3000 }, (_, pixel) => {
        const [x, y] = [
          -0.3 + (0.5 * ((pixel % 60) + 0.5)) / 60,
          0.3 - (0.4 * (Math.floor(pixel / 60) + 0.5)) / 50,
        ];
        return at.map((value, column) => value + x * u[column] + y * v[column]);
      });
      const errors = model
        .decisionValues(points)
        .map(
          (f, index) =>
            Math.abs(field[(index % 3) * 3000 + Math.floor(index / 3)] - f) / Math.max(1, Math.abs(f)),
        );
      expect(Math.max(...errors)).toBeLessThan(1e-3);
    };
    fc.assert(fc.property(direction, direction, fc.boolean(), check), { seed: 3, numRuns: 10 });
  });

  test("refuses directions that span no plane", () => {
    const model = svm.train(irisX, irisY);
    const field = (...directions) => model.field({ x: [0, 1], y: [0, 1], width: 2, height: 2, directions });
    expect(() => field([1, 1, 0, 0], [2, 2, 0, 0])).toThrow(/angle between the directions/);
    expect(() => field([1, 0], [0, 1])).toThrow(/length of a direction/);
  });
});
