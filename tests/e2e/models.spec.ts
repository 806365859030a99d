import {
  button,
  clickAt,
  confusionCells,
  expect,
  lastEvent,
  open,
  sceneOf,
  setScene,
  settled,
  test,
  tintAt,
} from "./support.ts";

test("a typed link shows the lecture's table for the cats", async ({ page }) => {
  await open(page, "dataset=cats&kernel=radial&gamma=10&cost=1");
  await expect(confusionCells(page)).toHaveText(["33", "8", "14", "89"]);
  expect(await lastEvent(page)).toMatchObject({
    status: "optimal",
    points: 144,
    confusion: [
      [33, 8],
      [14, 89],
    ],
  });
  expect([await tintAt(page, 8.3, 2.27), await tintAt(page, 13.3, 3.3)]).toEqual(["blue", "orange"]);
});

test("the sliders stop at powers of ten, and the newest value wins", async ({ page }) => {
  await open(page, "dataset=cats&gamma=1");
  await page.getByRole("slider", { name: "gamma" }).focus();
  for (let stop = 0; stop < 24; stop++) await page.keyboard.press("ArrowRight");
  await page.getByLabel("cost value").fill("1000");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("gamma value")).toHaveValue("100");
  await expect(confusionCells(page)).toHaveText(["45", "2", "2", "95"]);
});

test("a number that breaks a rule is refused by name", async ({ page }) => {
  await open(page, "gamma=2");
  await page.getByLabel("gamma value").fill("-1");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("gamma");
  await expect(page.getByLabel("gamma value")).toHaveValue("2");
});

test("iris trains on all four predictors, as in R, and shows a slice", async ({ page }) => {
  await open(page, "dataset=iris");
  await expect(confusionCells(page)).toHaveText(["50", "0", "0", "0", "48", "2", "0", "2", "48"]);
  await expect(page.getByText("The plot is a slice")).toBeVisible();
  await page.getByLabel("Horizontal").selectOption("Sepal.Width");
  await expect(page.getByRole("slider", { name: "Petal.Length" })).toBeVisible();
});

test("a third class can be drawn", async ({ page }) => {
  await open(page);
  await button(page, "Add a class").click();
  await clickAt(page, -1.5, -0.8);
  expect(await lastEvent(page)).toMatchObject({ classes: ["A", "B", "C"] });
});

test("every task trains on every data set", async ({ page }) => {
  for (const dataset of ["moons", "cats", "iris", "faithful", "mcycle"]) {
    await page.goto("about:blank");
    await open(page, `dataset=${dataset}`);
    await page.getByText("More options").click();
    for (const [task, words] of [
      ["Fit a curve", "mean squared error"],
      ["Find outliers", "are outliers"],
    ]) {
      await page.getByLabel("Task").selectOption(task);
      await expect(page.getByRole("region", { name: "Result" }).getByText(words)).toBeVisible();
    }
  }
});

test("held-out and cross-validated accuracy expose overfitting", async ({ page }) => {
  await open(page, "dataset=overlap&gamma=1000&cost=1000&holdout=0.3&cross=5&probability=true");
  const score = async (name) => {
    const value = page.locator(".scores div", { hasText: name }).locator("dd");
    await expect(value).toContainText("%");
    return Number.parseFloat(await value.textContent());
  };
  expect(await score("Training")).toBe(100);
  expect(await score("Held-out")).toBeLessThan(90);
  expect(await score("Cross-validated")).toBeLessThan(90);
});

test("a weight pulls predictions towards its class", async ({ page }) => {
  await open(page, "dataset=cats&kernel=linear");
  await page.getByText("More options").click();
  await page.getByLabel("Class weights").selectOption("My own");
  await page.getByLabel("Weight of F").fill("10");
  await page.keyboard.press("Enter");
  await settled(page);
  expect((await sceneOf(page)).options.classWeights).toEqual({ F: 10, M: 1 });
  expect((await lastEvent(page)).confusion[0][0]).toBeGreaterThan(33);
});

test("slow training can be cancelled, and gives way to a newer edit", async ({ page }) => {
  await open(page);
  const slow = { dataset: "overlap", size: 60_000, noise: 1, options: { gamma: 300, cost: 1e6 } };
  await page.locator("svm-playground").evaluate((element, scene) => Object.assign(element, { scene }), slow);
  await button(page, "Cancel").click();
  await expect(page.getByText("Training was cancelled")).toBeVisible();
  await button(page, "Train again").click();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await setScene(page, { dataset: "cats", options: { gamma: 10 } });
  await expect(confusionCells(page)).toHaveText(["33", "8", "14", "89"]);
});

test("one numeric predictor beside a text one shades in bands, for the level chosen", async ({ page }) => {
  await open(page);
  const rows = (site, low, high) => [1, 2, 4, 5].map((dose) => [site, dose, dose < 3 ? low : high]);
  await setScene(page, {
    columns: ["site", "dose", "outcome"],
    points: [...rows("east", "ill", "well"), ...rows("west", "well", "ill"), ["east", null, "ill"]],
    options: { cost: 100 },
  });
  await expect(page.getByText("1 row with missing values left out")).toBeVisible();
  expect([await tintAt(page, 1.7, 0.3), await tintAt(page, 4.3, 0.3)]).toEqual(["blue", "orange"]);
  await page.getByLabel("site").selectOption("west");
  await settled(page);
  expect([await tintAt(page, 1.7, 0.3), await tintAt(page, 4.3, 0.3)]).toEqual(["orange", "blue"]);
});
