import {
  button,
  expect,
  expectAccessible,
  open,
  pixelOf,
  plot,
  pressAndMove,
  sceneOf,
  setScene,
  settled,
  test,
} from "./support.ts";

const PAIR = {
  points: [
    [-0.5, 0, "A"],
    [0.5, 0, "B"],
  ],
  options: { kernel: "linear", cost: "Infinity" },
};
const summary = (page) => page.locator('.summary[aria-live="polite"]');

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

async function tabTo(page, target) {
  for (let presses = 0; presses < 60; presses++) {
    await page.keyboard.press("Tab");
    await expect(page.locator(".app :focus")).toHaveCSS("outline-style", "solid");
    if (await target.evaluate((element) => element.matches(":focus"))) return;
  }
  throw new Error(`Tab never reached ${target}.`);
}

test("the page has one first heading", async ({ page }) => {
  await open(page);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("SVM Playground");
});

test("the keyboard alone adds, selects, moves, relabels and deletes points", async ({ page }) => {
  await open(page);
  await tabTo(page, button(page, "Clear"));
  await press(page, "Enter");
  await tabTo(page, plot(page));
  await press(page, "Enter", "2", "Shift+ArrowRight", "Shift+ArrowRight", "Enter");
  const [first, second] = (await sceneOf(page)).points;
  expect(first).toEqual([0, 0, "A"]);
  expect(second).toEqual([expect.any(Number), 0, "B"]);
  expect((await pixelOf(page, second[0], 0))[0] - (await pixelOf(page, 0, 0))[0]).toBeCloseTo(100, 0);
  await expect(summary(page)).toContainText("2 support vectors, 0 of 2 misclassified");

  await press(page, "n");
  await expect(page.getByText("Row 1 of 2, class A, at x1 0, x2 0.")).toBeAttached();
  for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down("ArrowUp");
  await page.keyboard.up("ArrowUp");
  expect((await sceneOf(page)).points[0][1]).toBeGreaterThan(0.1);
  await press(page, "Control+z");
  expect((await sceneOf(page)).points).toEqual([first, second]);
  await press(page, "2", "n", "Delete");
  expect((await sceneOf(page)).points).toEqual([[0, 0, "B"]]);
});

test("the keyboard cannot change locked points", async ({ page }) => {
  await open(page, "locked=points");
  const { points } = await sceneOf(page);
  await plot(page).focus();
  await press(page, "Enter", "n", "2", "Delete", "ArrowUp");
  expect((await sceneOf(page)).points).toEqual(points);
});

test("the table edits the points, and gives the focus back", async ({ page }) => {
  await open(page);
  await setScene(page, PAIR);
  await button(page, "Table of points").press("Enter");
  await expect(page.getByRole("row", { name: /^1 / })).toContainText("support vector");
  await page.getByRole("spinbutton", { name: "x1 of row 2" }).fill("1.5");
  await press(page, "Enter");
  await expect(summary(page)).toContainText("margin 1.");
  await button(page, "Add a row").press("Enter");
  await page.getByRole("combobox", { name: "class of row 3" }).selectOption("B");
  await button(page, "Delete row 1").press("Enter");
  expect((await sceneOf(page)).points).toEqual([
    [1.5, 0, "B"],
    [0, 0, "B"],
  ]);
  await press(page, "Escape");
  await expect(button(page, "Table of points")).toBeFocused();
});

test("the summary is silent during a drag, and speaks when it ends", async ({ page }) => {
  await open(page);
  await setScene(page, PAIR);
  const before = "Linear kernel: 2 support vectors, 0 of 2 misclassified, margin 0.5.";
  await expect(summary(page)).toHaveText(before);
  await pressAndMove(page, [0.5, 0], [1, 0]);
  await expect(page.locator(".figures")).toContainText("0.75");
  await settled(page);
  await expect(summary(page)).toHaveText(before);
  await page.mouse.up();
  await expect(summary(page)).toContainText("margin 0.75.");
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in the shell or its dialogs, in the ${colorScheme} theme`, async ({ page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await open(page, "dataset=iris&holdout=0.2");
    await page.getByText("More options").click();
    await plot(page).press("n");
    await expectAccessible(page);
    for (const name of ["Share", "Table of points"]) {
      await button(page, name).click();
      await expectAccessible(page);
      await press(page, "Escape");
    }
    await page.setViewportSize({ width: 320, height: 600 });
    await setScene(page, { dataset: "overlap", options: { kernel: "linear", cost: "Infinity" } });
    await expectAccessible(page);
  });
}

test("at 200% zoom nothing scrolls sideways, and Share can be used", async ({ page }) => {
  await page.setViewportSize({ width: 640, height: 360 });
  await open(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(640);
  await button(page, "Share").click();
  await page.getByRole("checkbox", { name: "Large, for a projector" }).check();
  await button(page, "Close").click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("in forced colours, the plot's lines take the system's colour, whatever the theme", async ({ page }) => {
  await page.emulateMedia({ forcedColors: "active", colorScheme: "dark" });
  await open(page, "theme=light");
  const palette = await page.locator("svm-playground").evaluate(({ store }) => store.palette.value);
  expect(palette).toMatchObject({ ink: "rgb(255, 255, 255)", paper: "rgb(0, 0, 0)" });
});
