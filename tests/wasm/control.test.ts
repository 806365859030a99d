// Training in slices: without blocking, against a clock, and step by step.
import { pairs } from "d3-array";
import { describe, expect, test } from "vitest";
import { generate } from "../shapes.mjs";
import { tickingClock } from "./support/clock.ts";
import { expectClose, expectError, svm } from "./support/library.ts";
import { expectOptimal } from "./support/oracle.ts";
import { clouds, types } from "./support/problems.ts";
import { cats, iris } from "./support/tables.ts";

const long = clouds({ rows: 1500, columns: 30, spread: 4 });

describe("trainAsync", () => {
  test.for(types)("gives the same %s model as train", async (type) => {
    const { x, y } = clouds({ type, rows: 900, columns: 6, classes: 3 });
    const options = { type, cross: 3, probability: type === "C-classification" };
    const [model, expected] = [await svm.trainAsync(x, y, options), svm.train(x, y, options)];
    expect(model.toJSON()).toEqual(expected.toJSON());
    expect(model.crossValidation).toEqual(expected.crossValidation);
  });

  test("lets other tasks run, and reports progress that never falls", async () => {
    tickingClock(10);
    const fractions = [];
    let interrupted = false;
    setImmediate(() => (interrupted = true));
    await svm.trainAsync(long.x, long.y, {}, { onProgress: ({ fraction }) => fractions.push(fraction) });
    expect(interrupted).toBe(true);
    expect(fractions.length).toBeGreaterThan(1);
    for (const [before, after] of pairs([0, ...fractions, 1])) expect(after).toBeGreaterThanOrEqual(before);
  });

  test("is cancelled before it starts or on the way, and the library goes on", async () => {
    const controller = new AbortController();
    for (const control of [
      { signal: AbortSignal.abort() },
      { signal: controller.signal, onProgress: () => controller.abort() },
    ]) {
      await expect(svm.trainAsync(long.x, long.y, {}, control)).rejects.toMatchObject({
        name: "SvmError",
        code: "cancelled",
      });
    }
    expectOptimal(await svm.trainAsync(cats.x, cats.y), cats.x, cats.y);
  });

  test("rejects bad input, and does not throw", async () => {
    await expect(svm.trainAsync(cats.x, cats.y, { cost: -1 })).rejects.toMatchObject({
      code: "invalid-input",
    });
  });

  test("runs several trainings at once without mixing them", async () => {
    const jobs = [1, 2, 3].map((seed) => clouds({ rows: 1500, columns: 8, spread: 2, seed }));
    const models = await Promise.all(jobs.map(({ x, y }) => svm.trainAsync(x, y)));
    expect(models.map((model) => model.machines)).toEqual(jobs.map(({ x, y }) => svm.train(x, y).machines));
  });
});

describe("timeLimit", () => {
  test.for(types)("stops %s with a usable model that says so", (type) => {
    tickingClock(1);
    const { x, y } = clouds({ type, rows: 2000, columns: 30, classes: 3, spread: 4 });
    for (const timeLimit of [0, 5]) {
      const model = svm.train(x, y, { type, timeLimit });
      expect(model.status).toBe("stopped");
      expect(model.decisionValues(x.slice(0, 20)).every(Number.isFinite)).toBe(true);
      for (const { kktViolation } of model.machines) expect(kktViolation).toBeLessThan(1e9);
    }
  });

  test("stops a hard margin at any point of its solve or its diagnosis", () => {
    const clock = tickingClock(1);
    const { x, y } = clouds({ rows: 300, columns: 100, spread: 100 });
    const train = (timeLimit) => svm.train(x, y, { kernel: "linear", cost: Infinity, timeLimit });
    expectError(() => train(1e9), "not-separable");
    // The diagnosis takes the last dozen slices.
    expect(train(clock.mock.calls.length - 5).status).toBe("stopped");
  });

  test("ends the steps", () => {
    tickingClock(1);
    const steps = [...svm.steps(long.x, long.y, { timeLimit: 200 })];
    expect(steps.length).toBeLessThan(200);
    expect(steps.at(-1).model.status).toBe("stopped");
    expect([...svm.steps(long.x, long.y, { timeLimit: 0 })].length).toBe(1);
  });

  test("changes nothing when it is not reached", () => {
    tickingClock(1);
    expect(svm.train(cats.x, cats.y, { timeLimit: 1e6 }).toJSON()).toEqual(
      svm.train(cats.x, cats.y).toJSON(),
    );
  });
});

describe("steps", () => {
  test.for(types)("walks downhill to the f that train finds for %s", (type) => {
    const { x, y } = clouds({ type, rows: 24 });
    const options = { type, tolerance: 1e-6 };
    const steps = [...svm.steps(x, y, options)];
    expect(steps.map((step) => step.iteration)).toEqual([...steps.keys()]);
    expect(steps[0]).toMatchObject({ pair: null, model: { status: "stopped" } });
    for (const [before, after] of pairs(steps))
      expect(after.objective).toBeLessThanOrEqual(before.objective + 1e-9);
    expectOptimal(steps.at(-1).model, x, y);
    expectClose(steps.at(-1).model.decisionValues(x), svm.train(x, y, options).decisionValues(x), 0.001);
  });

  test.for(["linear", "polynomial", "radial"])("reports the true violation of each %s step", (kernel) => {
    // The first point is the origin, where the first two kernels are 0.
    const x = [
      [0, 0],
      [2, 2],
      [2, 0],
      [3, 0],
    ];
    const y = [-1, -1, 1, 1];
    for (const { model, violation } of svm.steps(x, y, { kernel, cost: 10, scale: false })) {
      const { support, bounded } = model.machines[0];
      const excesses = [...model.decisionValues(x)].map((f, row) => {
        const shortfall = 1 - y[row] * f;
        if (!support.includes(row)) return shortfall;
        return bounded[support.indexOf(row)] ? -shortfall : Math.abs(shortfall);
      });
      expect(violation).toBeCloseTo(Math.max(0, ...excesses), 9);
    }
  });

  test("moves only the pair that it names", () => {
    const { x, y } = generate("moons", 30, 1);
    const coefficients = ({
      model: {
        machines: [machine],
      },
    }) => x.map((_, row) => machine.coefficients[machine.support.indexOf(row)] ?? 0);
    for (const [before, after] of pairs([...svm.steps(x, y)])) {
      const earlier = coefficients(before);
      const moved = coefficients(after).flatMap((c, row) => (c === earlier[row] ? [] : [row]));
      expect(moved).toEqual(after.pair.toSorted((a, b) => a - b));
    }
  });

  test("ends in not-separable where there is no hard margin", () => {
    const walk = () => {
      for (const { iteration } of svm.steps([[0], [1], [2]], [0, 1, 0], {
        kernel: "linear",
        cost: Infinity,
      })) {
        if (iteration > 100_000) return;
      }
    };
    expectError(walk, "not-separable");
  });

  test("refuses three classes", () => {
    expectError(() => svm.steps(iris.x, iris.y).next(), "invalid-input", "class");
  });
});
