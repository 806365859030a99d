// Training in slices: without blocking, against a clock, and step by step.
import { pairs } from "d3-array";
import { describe, expect, test } from "vitest";
import { generate } from "../shapes.mjs";
import { expectClose, expectError, svm } from "./support/library.ts";
import { expectOptimal } from "./support/oracle.ts";
import { clouds, types } from "./support/problems.ts";
import { cats, iris } from "./support/tables.ts";

const long = clouds({ rows: 4000, columns: 30, spread: 4 });

describe("trainAsync", () => {
  test.for(types)("gives the same %s model as train", async (type) => {
    const { x, y } = clouds({ type, rows: 900, columns: 6, classes: 3 });
    const options = { type, cross: 3, probability: type === "C-classification" };
    const [model, expected] = [await svm.trainAsync(x, y, options), svm.train(x, y, options)];
    expect(model.toJSON()).toEqual(expected.toJSON());
    expect(model.crossValidation).toEqual(expected.crossValidation);
  });

  test("lets timers run, and reports progress that never falls", async () => {
    const fractions = [];
    let ticks = 0;
    const timer = setInterval(() => ticks++, 1);
    await svm.trainAsync(long.x, long.y, {}, { onProgress: ({ fraction }) => fractions.push(fraction) });
    clearInterval(timer);
    expect(ticks).toBeGreaterThan(1);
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
    const { x, y } = clouds({ type, rows: 6000, columns: 30, classes: 3, spread: 4 });
    const model = svm.train(x, y, { type, timeLimit: 1 });
    expect(model.status).toBe("stopped");
    expect(model.decisionValues(x.slice(0, 20)).every(Number.isFinite)).toBe(true);
  });

  test("changes nothing when it is not reached", () => {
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
