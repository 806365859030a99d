import { button, CATS_TABLE, clickAt, confusionCells, expect, open, sceneOf, test } from "./support.ts";

const setGamma = async (page, gamma) => {
  await page.getByLabel("gamma value").fill(gamma);
  await page.keyboard.press("Enter");
};

const crash = (worker) =>
  worker.evaluate(() => {
    setTimeout(() => {
      throw new Error("A fault in the worker");
    });
  });

test("when the worker crashes, the page says so, keeps the scene and its undo, and trains again", async ({
  page,
}) => {
  await open(page, "dataset=cats");
  await clickAt(page, 8, 3.5);
  const scene = await sceneOf(page);
  await Promise.all([page.waitForEvent("worker"), crash(page.workers()[0])]);
  await expect(page.getByRole("alert")).toContainText("The engine stopped, and has been restarted");
  expect(await sceneOf(page)).toEqual(scene);
  await button(page, "Undo").click();
  await setGamma(page, "10");
  await expect(confusionCells(page)).toHaveText(CATS_TABLE);
  await expect.poll(() => page.workers().length).toBe(1);
});

test("a scene that brings the engine down twice waits to be asked", async ({ page }) => {
  await open(page, "dataset=cats&gamma=10");
  const [second] = await Promise.all([page.waitForEvent("worker"), crash(page.workers()[0])]);
  await page.waitForFunction(() => window.events.length === 2);
  await crash(second);
  await expect(confusionCells(page)).toHaveCount(0);
  await button(page, "Train again").click();
  await expect(confusionCells(page)).toHaveText(CATS_TABLE);
});

test("a worker that dies without a word is replaced", async ({ page }) => {
  await page.clock.install();
  await open(page, "dataset=cats");
  const [worker] = page.workers();
  await Promise.all([worker.waitForEvent("close"), worker.evaluate(() => void setTimeout(close))]);
  await setGamma(page, "10");
  await page.clock.runFor(32_000);
  await expect(page.getByRole("alert")).toContainText("The engine stopped");
  await expect(confusionCells(page)).toHaveText(CATS_TABLE);
});

test("when memory runs out, the page says so and recovers", async ({ page }) => {
  await open(page, "dataset=cats");
  await page.workers()[0].evaluate(() => {
    self.Uint8Array = new Proxy(Uint8Array, { construct: () => new ArrayBuffer(2 ** 40) });
  });
  await setGamma(page, "10");
  await expect(page.getByRole("alert")).toContainText("ran out of memory");
  await expect(confusionCells(page)).toHaveText(CATS_TABLE);
});
