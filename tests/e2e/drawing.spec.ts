import {
  button,
  clickAt,
  drag,
  expect,
  lastEvent,
  open,
  pixelOf,
  plot,
  pressAndMove,
  sceneOf,
  setScene,
  settled,
  test,
  tintAt,
} from "./support.ts";

const near = (value) => expect.closeTo(value, 1);
const PAIR = {
  points: [
    [-0.5, 0, "A"],
    [0.5, 0, "B"],
  ],
  options: { kernel: "linear", cost: "Infinity" },
};

test("two classes are drawn, and the boundary follows a dragged point", async ({ page }) => {
  await open(page, "kernel=linear&cost=Infinity");
  await button(page, "Clear").click();
  await expect(page.getByText("No points yet")).toBeVisible();
  await clickAt(page, -0.8, 0);
  await expect(page.getByText("Only one class so far")).toBeVisible();
  expect(await tintAt(page, 0.3, 0.3)).toBe("none");
  await button(page, "Draw class B").click();
  await clickAt(page, 0, 0);
  expect([await tintAt(page, -0.6, 0.3), await tintAt(page, -0.2, 0.3)]).toEqual(["blue", "orange"]);

  await pressAndMove(page, [0, 0], [1.2, 0]);
  await expect.poll(() => tintAt(page, 0.1, 0.3)).toBe("blue");
  await page.mouse.up();
  await settled(page);
  expect(await tintAt(page, 0.3, 0.3)).toBe("orange");
  await expect(page.getByText("margin 1/‖w‖").locator("..")).toContainText(/^(1|0\.99) /);

  await page.keyboard.press("Control+z");
  expect((await sceneOf(page)).points).toEqual([
    [near(-0.8), near(0), "A"],
    [near(0), near(0), "B"],
  ]);
  await button(page, "Redo").click();
  expect((await sceneOf(page)).points[1][0]).toBeCloseTo(1.2, 1);
});

test("the brushes spray, relabel and erase", async ({ page }) => {
  await open(page);
  await setScene(page, PAIR);
  const labels = async () => (await sceneOf(page)).points.map((row) => row[2]).join("");
  await button(page, "Spray").click();
  await drag(page, [-1, 0.6], [0, 0.6]);
  expect(await labels()).toMatch(/^ABA{5,}$/);
  await button(page, "Class B").click();
  await button(page, "Relabel").click();
  await drag(page, [-1.3, 0.6], [0.3, 0.6]);
  expect(await labels()).toMatch(/^AB{6,}$/);
  await button(page, "Erase").click();
  await drag(page, [-1.3, 0.6], [0.3, 0.6]);
  expect(await labels()).toBe("AB");
});

test("a point can be typed, snapped, and retyped", async ({ page }) => {
  await open(page);
  await setScene(page, PAIR);
  await page.getByText("Exact").click();
  await page.getByLabel("x1").fill("-0.75");
  await page.getByLabel("x2").fill("0.125");
  await page.keyboard.press("Enter");
  await page.getByLabel("Snap to a grid").check();
  await clickAt(page, -1.03, -0.62);
  await clickAt(page, 0.5, 0);
  await page.getByLabel("x2 of the point").fill("0.3");
  await page.keyboard.press("Enter");
  expect((await sceneOf(page)).points.slice(1)).toEqual([
    [0.5, 0.3, "B"],
    [-0.75, 0.125, "A"],
    [-1, -0.6, "A"],
  ]);
});

test("panning and zooming change neither the points nor the model", async ({ page }) => {
  await open(page);
  const before = await sceneOf(page);
  await button(page, "Move").click();
  await drag(page, [-1.5, -0.8], [-1, -0.8]);
  await button(page, "Zoom in").click();
  await settled(page);
  const { viewport, points } = await sceneOf(page);
  expect(viewport.x).toEqual([near(-0.5 - 1.15 / 1.5), near(-0.5 + 1.15 / 1.5)]);
  expect(points).toEqual(before.points);
  expect(await page.evaluate(() => window.events.length)).toBe(1);
});

test("without a hard margin the plot is blank, says why, and offers a soft one", async ({ page }) => {
  await open(page, "dataset=xor&kernel=linear&cost=10");
  await page.getByLabel("Hard margin").check();
  await expect(page.getByText("No hard margin exists")).toBeVisible();
  await settled(page);
  expect(await tintAt(page, 1.3, 0.3)).toBe("none");
  expect(await lastEvent(page)).toMatchObject({ type: "svm-error", code: "not-separable" });
  await button(page, "Use a soft margin").click();
  await expect(page.getByLabel("cost value")).toHaveValue("10");
});

test("moving one cat leaves the scaling as it was", async ({ page }) => {
  await open(page, "dataset=cats");
  const { scale } = (await sceneOf(page)).options;
  expect(scale.center).toEqual([expect.closeTo(2.7236, 3), expect.closeTo(10.6306, 3)]);
  await drag(page, [20.5, 3.9], [12, 2.2]);
  const after = await sceneOf(page);
  expect(after.points[143][2]).toBeCloseTo(12, 0);
  expect(after.options.scale).toEqual(scale);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("a finger draws, and the plot stays in sight while the panel scrolls", async ({ page }) => {
    await open(page);
    await setScene(page, PAIR);
    await page.touchscreen.tap(...(await pixelOf(page, -0.7, -0.6)));
    expect((await sceneOf(page)).points[2]).toEqual([near(-0.7), near(-0.6), "A"]);
    await page.getByText("More options").click();
    await page.getByLabel("Held-out share", { exact: true }).scrollIntoViewIfNeeded();
    await expect(plot(page)).toBeInViewport({ ratio: 0.99 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });

  test("a pinch zooms, and leaves no point behind", async ({ page }) => {
    await open(page);
    const device = await page.context().newCDPSession(page);
    const touch = (type, ...across) =>
      device.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: across.map((x, id) => ({ x, y: 400, id })),
      });
    await touch("touchStart", 150);
    await touch("touchStart", 150, 250);
    await touch("touchMove", 100, 300);
    await touch("touchEnd");
    await settled(page);
    const { points, viewport } = await sceneOf(page);
    expect(points).toHaveLength(80);
    expect(viewport.x[1] - viewport.x[0]).toBeCloseTo(1.15, 1);
  });
});

for (const size of [60, 1500]) {
  test(`a drag among ${size} points leaves the picture that drawing afresh gives`, async ({ page }) => {
    await open(page, `dataset=moons&size=${size}&noise=0.5`);
    const [[x, y], [toX, toY]] = (await sceneOf(page)).points;
    await drag(page, [x, y], [toX, toY + 0.02]);
    const largestDifference = await page.locator("svm-playground").evaluate(async ({ store, shadowRoot }) => {
      const canvas = shadowRoot.querySelector(".plot canvas");
      const read = () => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
      const mended = read();
      store.palette.value = { ...store.palette.value };
      do await new Promise(requestAnimationFrame);
      while (!store.training.settled.value);
      await new Promise(requestAnimationFrame);
      return read().reduce((most, value, at) => Math.max(most, Math.abs(value - mended[at])), 0);
    });
    // A clip changes the anti-aliasing a little.
    expect(largestDifference).toBeLessThan(48);
  });
}

test("a see-through paper colour leaves the plot see-through", async ({ page }) => {
  await open(page);
  const opacity = () =>
    plot(page).evaluate(
      (surface) => surface.querySelector("canvas").getContext("2d").getImageData(3, 3, 1, 1).data[3],
    );
  expect(await opacity()).toBe(255);
  await page.locator("svm-playground").evaluate((element) => {
    element.style.setProperty("--svm-paper", "transparent");
    element.refreshTheme();
  });
  await expect.poll(opacity).toBeLessThan(128);
});
