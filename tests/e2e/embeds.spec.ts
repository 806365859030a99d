import { readFileSync } from "node:fs";
import {
  button,
  COURSE,
  clickAt,
  DIST,
  expect,
  open,
  openHost,
  plot,
  SCRIPT,
  SITE,
  sandboxed,
  sceneOf,
  serve,
  settled,
  test,
} from "./support.ts";
import { middleOf, PHONE, swipe } from "./touch.ts";

const dialog = (page) => page.getByRole("dialog", { name: "Share" });
const TALL = '<p style="height: 3000px"></p>';
const scrolled = (page) => page.evaluate(() => scrollY);

async function snippet(page, name) {
  await button(page, name).click();
  const box = dialog(page).getByRole("textbox", { name });
  await expect(box).toHaveValue(/./);
  return box.inputValue();
}

/** How many of an element's points are inside its plot. */
const pointsInSight = (element) =>
  element.evaluate(({ scene, store }) => {
    const { x, y } = store.frame.value.window;
    return scene.points.filter(([a, b]) => x[0] < a && a < x[1] && y[0] < b && b < y[1]).length;
  });

async function drawNearBothSides(page) {
  await button(page, "Clear").click();
  const box = await plot(page).boundingBox();
  for (let point = 0; point < 16; point++) {
    if (point === 8) await button(page, "Class B").click();
    const across = 0.02 + 0.04 * (point % 2);
    await page.mouse.click(
      box.x + box.width * (point < 8 ? across : 1 - across),
      box.y + box.height * (0.1 + (point % 8) / 10),
    );
  }
  await settled(page);
}

test("what was drawn near both sides of a wide window shows whole in the preview, and in a narrow column", async ({
  page,
}) => {
  await serve(page);
  await page.goto(`${SITE}index.html`);
  await drawNearBothSides(page);
  await button(page, "Share").click();
  const preview = dialog(page).locator("svm-playground");
  await expect(preview.locator('.plot[data-settled="true"]')).toBeAttached();
  expect(await preview.boundingBox()).toMatchObject({ width: 800, height: 640 });
  expect(await pointsInSight(preview)).toBe(16);
  const [iframe, element] = [await snippet(page, "Iframe"), await snippet(page, "Element")];
  expect(iframe).toContain('data-external="1"');

  await openHost(page, `<div style="width: 800px">${iframe}</div>`);
  await settled(page.frames()[1]);
  expect(await pointsInSight(page.frames()[1].locator("svm-playground"))).toBe(16);
  // This host does not let the element look for a playground beside its script.
  await openHost(page, `<div style="width: 360px">${element}</div>`);
  await page.route(`${SITE}index.html`, (route) => route.abort());
  await settled(page);
  expect(await pointsInSight(page.locator("svm-playground"))).toBe(16);
  await button(page, "Share").click();
  expect(await snippet(page, "Link")).toContain(`${SITE}index.html#`);
});

test("a drawing stays in sight when the plot narrows", async ({ page }) => {
  await open(page);
  await drawNearBothSides(page);
  await page.setViewportSize({ width: 760, height: 720 });
  await expect.poll(async () => (await plot(page).boundingBox()).width).toBeLessThan(450);
  await settled(page);
  expect(await pointsInSight(page.locator("svm-playground"))).toBe(16);
});

test("Share keeps its choices, can leave out the table of points, and offers heights that fit a phone", async ({
  page,
}) => {
  await serve(page);
  await page.goto(`${SITE}index.html`);
  await button(page, "Share").click();
  const [table, legend] = ["Table of points", "Legend"].map((name) =>
    dialog(page).getByRole("checkbox", { name }),
  );
  const height = dialog(page).getByLabel("Height in pixels");
  await table.uncheck();
  await legend.uncheck();
  await expect(dialog(page).locator(".legend")).toHaveCount(0);
  await legend.check();
  await expect(dialog(page).locator(".legend")).toHaveCount(1);
  for (const [typed, offered] of [
    ["3000", "720"],
    ["420", "560"],
  ]) {
    await height.fill(typed);
    await height.press("Enter");
    await expect(height).toHaveValue(offered);
  }
  await page.keyboard.press("Escape");
  await clickAt(page, 0, 0.9);
  await button(page, "Share").click();
  await expect(table).not.toBeChecked();
  await expect(height).toHaveValue("560");

  await openHost(page, `<div style="width: 340px">${await snippet(page, "Iframe")}</div>`);
  const frame = page.frameLocator("iframe");
  await expect(frame.getByText("of 81 misclassified", { exact: true })).toBeVisible();
  await expect(button(frame, "Zoom in")).toBeVisible();
  await expect(button(frame, "Table of points")).toHaveCount(0);
  expect(await frame.locator("html").evaluate(({ scrollHeight }) => scrollHeight - innerHeight)).toBe(0);
});

test("during a lesson, Share gives the step without the student's own work, or else the picture", async ({
  page,
}) => {
  await serve(page);
  await page.goto(`${SITE}index.html#dataset=cats&lesson=margin&step=2`);
  await settled(page);
  const { points } = await sceneOf(page);
  await button(page, "Share").click();
  expect(await snippet(page, "Link")).toBe(`${SITE}index.html#dataset=moons&lesson=margin&step=2`);
  await button(page, "Only this picture").click();
  await expect(dialog(page).getByRole("textbox", { name: "Link" })).not.toHaveValue(/lesson/);
  const link = await snippet(page, "Link");
  await page.goto("about:blank");
  await page.goto(link);
  await settled(page);
  expect((await sceneOf(page)).points).toEqual(points);
});

test("the scripts are ASCII, and run in a page with no charset", async ({ page }) => {
  for (const name of ["svm-playground.js", "element.js"])
    expect(readFileSync(new URL(name, DIST)).some((byte) => byte > 127)).toBe(false);
  await serve(page);
  await page.route(COURSE, (route) =>
    route.fulfill({ contentType: "text/html", body: `${SCRIPT}<svm-playground></svm-playground>` }),
  );
  await page.goto(COURSE);
  expect(await page.evaluate(() => document.characterSet)).toBe("windows-1252");
  await expect(page.getByText("at α = C")).toBeVisible();
});

test("an element fills the width of a flex or grid container", async ({ page }) => {
  const layouts = ["flex", "flex; flex-direction: column; align-items: center", "grid; place-items: center"];
  await openHost(
    page,
    SCRIPT +
      layouts
        .map((each) => `<div style="width: 900px; display: ${each}"><svm-playground></svm-playground></div>`)
        .join(""),
  );
  await settled(page);
  const widths = await page
    .locator("svm-playground")
    .evaluateAll((all) => all.map(({ offsetWidth }) => offsetWidth));
  expect(widths).toEqual([900, 900, 900]);
});

test("without a zoom control, neither the wheel, a drag nor a key moves the picture", async ({ page }) => {
  await openHost(page, `${SCRIPT}<svm-playground controls="gamma"></svm-playground>${TALL}`);
  await settled(page);
  const { viewport } = await sceneOf(page);
  await plot(page).dragTo(plot(page), {
    sourcePosition: { x: 20, y: 20 },
    targetPosition: { x: 200, y: 90 },
  });
  await page.keyboard.press("-");
  await page.mouse.wheel(0, 80);
  await expect.poll(() => scrolled(page)).toBe(80);
  expect((await sceneOf(page)).viewport).toEqual(viewport);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  /** Swipes upwards from a place, and expects the host's page to scroll and the scene to stay. */
  async function expectScrolling(page, inside, from) {
    const before = await sceneOf(inside);
    await swipe(page, await middleOf(from), [3, -90]);
    await expect.poll(() => scrolled(page)).toBeGreaterThan(40);
    expect(await sceneOf(inside)).toEqual(before);
    await page.evaluate(() => scrollTo(0, 0));
  }

  for (const [kind, embed] of [
    ["an element", `${SCRIPT}<svm-playground></svm-playground>`],
    ["a presenting frame", sandboxed("present=1", 'width="100%" height="640"')],
  ]) {
    test(`a finger scrolls past ${kind}, from its plot, its panel or a slider`, async ({ page }) => {
      await openHost(page, embed + TALL);
      const inside = page.frames().at(-1);
      await settled(inside);
      for (const from of [
        plot(inside),
        inside.locator(".kernel"),
        inside.getByRole("slider", { name: "gamma" }),
      ])
        await expectScrolling(page, inside, from);
      expect(await inside.locator(".panel").evaluate(({ scrollTop }) => scrollTop)).toBe(0);
      for (let tap = 0; tap < 2; tap++) await plot(inside).tap({ position: { x: 30, y: 30 } });
      expect((await sceneOf(inside)).points).toHaveLength(81);
    });
  }

  test("without a zoom control, a swipe scrolls even after a tap, and a point can still be dragged", async ({
    page,
  }) => {
    await openHost(
      page,
      `${SCRIPT}<svm-playground dataset="xor" size="4" controls="points"></svm-playground>${TALL}`,
    );
    await settled(page);
    await plot(page).tap();
    await expectScrolling(page, page, plot(page));
    await plot(page).tap();
    await swipe(page, await middleOf(plot(page)), [0, -60]);
    const { points } = await sceneOf(page);
    expect(points).toHaveLength(5);
    expect(points[4][1]).toBeGreaterThan(0.2);
    expect(await scrolled(page)).toBe(0);
  });

  test("a swipe that starts on a slider scrolls the panel, and one along it or a tap slides", async ({
    page,
  }) => {
    await open(page, "gamma=0.05");
    const [slider, value] = [page.getByRole("slider", { name: "gamma" }), page.getByLabel("gamma value")];
    await swipe(page, await middleOf(slider), [4, -70]);
    await expect
      .poll(() => page.locator(".panel").evaluate(({ scrollTop }) => scrollTop))
      .toBeGreaterThan(30);
    await expect(value).toHaveValue("0.05");
    await slider.tap();
    await expect(value).toHaveValue(/^[34]$/);
    await swipe(page, await middleOf(slider), [100, 2]);
    expect(Number(await value.inputValue())).toBeGreaterThan(30);
  });
});
