import { CATS_TABLE, confusionCells, expect, SITE, serve, settled, test } from "./support.ts";

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'";

async function openCats(page, policy) {
  await page.addInitScript(() => {
    Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 });
    /** The job that trains the main plot's model, for each γ. */
    window.inputsFor = ({ problem, frame }, gammas) =>
      gammas.map((gamma) => ({
        problem: { ...problem.value, options: { ...problem.value.options, gamma } },
        request: { ...frame.value, axes: [-1, -1] },
      }));
  });
  await serve(page, "", { "content-security-policy": policy });
  await page.goto(`${SITE}index.html#dataset=cats`);
  await settled(page);
  return page.locator("svm-playground");
}

for (const [workers, policy] of [
  [4, `${POLICY}; worker-src blob:`],
  [0, POLICY],
]) {
  test(`a batch gives its results in order, and leaves the plot's model alone, with ${workers} workers`, async ({
    page,
  }) => {
    const element = await openCats(page, policy);
    const [tables, heard, validation] = await element.evaluate(async ({ store }) => {
      const heard = [];
      const onResult = (_, index) => heard.push(index);
      const outputs = await store.engine.value.spread("update", inputsFor(store, [1, 2, 3, 4, 5, 10]), {
        onResult,
      });
      return [
        outputs.map(({ fit }) => [fit.parameters.gamma, fit.confusion]),
        heard,
        await store.engine.value.run("crossValidate", 2),
      ];
    });
    expect(tables.map(([gamma]) => gamma)).toEqual([1, 2, 3, 4, 5, 10]);
    expect(tables[5][1].flat().map(String)).toEqual(CATS_TABLE);
    expect(heard.toSorted()).toEqual([0, 1, 2, 3, 4, 5]);
    expect(validation.folds).toBeDefined();
    await expect.poll(() => page.workers().length).toBe(workers);
    await element.evaluate((each) => each.remove());
    await expect.poll(() => page.workers().length).toBe(0);
  });
}

test("a failure or an abort ends a batch, and an edit is answered while every helper is stuck", async ({
  page,
}) => {
  const element = await openCats(page, `${POLICY}; worker-src blob:`);
  const [main] = page.workers();
  const codes = await element.evaluate(async ({ store }) => {
    const run = (gammas, control) =>
      store.engine.value.spread("update", inputsFor(store, gammas), control).catch(({ code }) => code);
    const stop = new AbortController();
    return [
      await run([1, -1, 2, 3, 4]),
      await run([1, 2, 3, 4, 5], { signal: stop.signal, onResult: () => stop.abort() }),
    ];
  });
  expect(codes).toEqual(["invalid-input", "cancelled"]);

  await expect.poll(() => page.workers().length).toBe(4);
  for (const helper of page.workers().filter((worker) => worker !== main))
    await helper.evaluate(() => Object.assign(self, { postMessage() {} }) && undefined);
  await element.evaluate(({ store }) => {
    store.engine.value
      .spread("update", inputsFor(store, [1, 2, 3, 4]))
      .finally(() => (window.finished = true));
  });
  await page.getByLabel("gamma value").fill("10");
  await page.keyboard.press("Enter");
  await expect(confusionCells(page)).toHaveText(CATS_TABLE);
  expect(await page.evaluate(() => window.finished)).toBeUndefined();
});
