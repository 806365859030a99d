import { expect, test } from "vitest";
import { attempt, svm } from "./support/library.ts";
import { clouds, kernels, types } from "./support/problems.ts";

/** Once the first tenth of the rounds has sized the engine's memory, the rest must fit in it. */
async function expectSteadyMemory(rounds, work) {
  for (let round = 0; round < rounds / 10; round++) await work(round);
  const before = svm.memory();
  for (let round = 0; round < rounds; round++) await work(round);
  expect(before).toBeGreaterThan(0);
  expect(svm.memory()).toBe(before);
}

test("ten thousand trainings do not grow the memory", async () => {
  const problems = types.map((type) => ({ type, ...clouds({ type, rows: 60, columns: 8, classes: 3 }) }));
  await expectSteadyMemory(10_000, (round) => {
    const { type, x, y } = problems[round % types.length];
    const model = svm.train(x, y, { type, kernel: kernels[round % kernels.length] });
    model.predict(x);
    model.field({ x: [-1, 1], y: [-1, 1], width: 16, height: 16 });
  });
});

test("nor do failures, abandoned steps and cancelled trainings", async () => {
  const { x, y } = clouds({ rows: 1000, columns: 20, spread: 4 });
  const clash = x.with(1, x[0]);
  await expectSteadyMemory(100, async () => {
    expect(attempt(() => svm.train(clash, y, { cost: Infinity })).error.code).toBe("not-separable");
    for (const { iteration } of svm.steps(x, y)) if (iteration === 2) break;
    const controller = new AbortController();
    const training = svm.trainAsync(x, y, { cross: 10 }, { signal: controller.signal });
    controller.abort();
    await expect(training).rejects.toMatchObject({ code: "cancelled" });
  });
});
