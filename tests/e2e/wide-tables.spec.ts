import { readFileSync } from "node:fs";
import { dialog, drop, exported, fill, fromMenu, use } from "./dialogs.ts";
import { button, clickAt, expect, expectAccessible, open, sceneOf, settled, test } from "./support.ts";

const IRIS = readFileSync(new URL("../../data/iris.csv", import.meta.url), "utf8");
const axes = (page) => page.getByLabel("Axes", { exact: true });

test("a table opens on its best axes, and Columns and rows leaves the slice and the zoom alone", async ({
  page,
}) => {
  await open(page);
  await drop(page, IRIS);
  await use(page);
  await fill(page, "Sepal.Length value", 7);
  await button(page, "Zoom in").click();
  const before = await sceneOf(page);
  expect(before).toMatchObject({ axes: ["Petal.Length", "Petal.Width"], at: { "Sepal.Length": 7 } });
  await fromMenu(page, "Data", "Columns and rows…");
  await use(page, "Apply");
  expect(await sceneOf(page)).toEqual(before);
});

test("the plane of principal components can be drawn on, reloaded, and left", async ({ page }) => {
  await open(page, "dataset=iris");
  await axes(page).selectOption("Components");
  // R's summary(prcomp(iris[1:4], scale. = TRUE)).
  await expect(page.getByText("95.8% of the variance")).toBeVisible();
  await settled(page);
  await clickAt(page, -1, 2.5);
  await expect(page).toHaveURL(/components=.*points=/);
  await page.reload();
  await settled(page);
  expect(await sceneOf(page)).toMatchObject({
    axes: ["Component 1", "Component 2"],
    points: { length: 151 },
  });
  await axes(page).selectOption("Predictors");
  await expect(page.getByLabel("Horizontal")).toHaveValue("Petal.Length");
});

test("predictors are listed by how much they matter, and can be searched", async ({ page }) => {
  const names = Array.from({ length: 12 }, (_, at) => `p${at + 1}`);
  const rows = Array.from({ length: 200 }, (_, row) => names.map((_, at) => Math.sin(row * row * (at + 1))));
  await open(page);
  await drop(
    page,
    [[...names, "kind"], ...rows.map((row) => [...row, 2 * row[8] > row[3] ? "a" : "b"])].join("\n"),
  );
  await use(page);
  const listed = page.getByRole("list", { name: /how much they matter/ }).locator(".name");
  await expect(listed.first()).toHaveText("p9");
  await expect(listed.nth(1)).toHaveText("p4");
  await page.getByLabel("Find a predictor").fill("p1");
  await expect(listed).toHaveCount(4);
  await expectAccessible(page);
});

test("a test file that lacks a column is refused, and the choices are kept", async ({ page }) => {
  await open(page);
  await drop(page, IRIS);
  await dialog(page).getByLabel("Test set").selectOption("A second file");
  await expect(button(page, "Use this table")).toBeDisabled();
  await drop(page, "Sepal.Length,Species\n5,setosa\n");
  await expect(dialog(page).getByRole("alert")).toContainText("no column “Sepal.Width”");
  await drop(page, IRIS.split("\n").slice(0, 11).join("\n"));
  await expect(dialog(page)).toContainText("150 rows to train on, 10 to test on.");
  await expectAccessible(page);
});

test("a table of only text says why it has no picture", async ({ page }) => {
  await open(page);
  await drop(page, "sky,wind,play\nsun,yes,no\nsun,no,yes\nrain,yes,no\nrain,no,no\nsun,no,yes\n");
  await use(page);
  await expect(page.getByText("There is no picture.")).toBeVisible();
});

test("a figure asked for during training waits for its model", async ({ page }) => {
  await open(page, "dataset=iris");
  // Pausing holds the next model back for as long as the test needs, however quick the machine.
  const pause = (paused) =>
    page.locator("svm-playground").evaluate(({ store }, value) => (store.paused.value = value), paused);
  await pause(true);
  await fill(page, "cost value", 5);
  const figure = exported(page, "SVG drawing");
  await expect(dialog(page).getByRole("progressbar")).toBeVisible();
  await pause(false);
  expect(String(await figure)).toMatch(/>boundary<[\s\S]*A slice at Sepal.Length/);
});
