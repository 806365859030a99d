import {
  button,
  CATS_TABLE,
  confusionCells,
  expect,
  openHost,
  plot,
  SCRIPT,
  SITE,
  sandboxed,
  serve,
  settled,
  test,
} from "./support.ts";

const CATS = "dataset=cats&gamma=10";
const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'";

test("a sandboxed frame trains, and takes a new point", async ({ page }) => {
  await openHost(page, sandboxed(CATS));
  const frame = page.frameLocator("iframe");
  await expect(confusionCells(frame)).toHaveText(CATS_TABLE);
  await plot(frame).click({ position: { x: 100, y: 100 } });
  await expect(frame.getByText("of 145 misclassified", { exact: true })).toBeVisible();
});

for (const [workers, policy] of [
  [1, `${POLICY}; worker-src blob:`],
  [0, POLICY],
]) {
  test(`the page fills its window and trains under a strict policy, with ${workers} workers`, async ({
    page,
  }) => {
    await serve(page, "", { "content-security-policy": policy });
    await page.goto(`${SITE}index.html#${CATS}`);
    await expect(confusionCells(page)).toHaveText(CATS_TABLE);
    await expect.poll(() => page.workers().length).toBe(workers);
    expect(await page.locator(".app").boundingBox()).toEqual({ x: 0, y: 0, width: 1280, height: 720 });
  });
}

test("a policy that forbids WebAssembly is named as the cause", async ({ page }) => {
  await serve(page, "", { "content-security-policy": "script-src 'unsafe-inline'; worker-src blob:" });
  await page.goto(`${SITE}index.html`);
  await expect(page.getByRole("status")).toContainText("wasm-unsafe-eval");
});

test("the example course page works under a sub-path, and asks for nothing outside it", async ({ page }) => {
  const requests = await serve(page);
  await page.goto(`${SITE}course.html`);
  for (const element of await page.locator("svm-playground").all()) {
    await element.scrollIntoViewIfNeeded();
    await expect(element.locator(".summary")).toContainText("support vectors");
  }
  await expect(page.locator("#count")).toHaveText(/^\d+$/);
  await page.locator("iframe").scrollIntoViewIfNeeded();
  await expect(confusionCells(page.frameLocator("iframe"))).toHaveCount(4);
  expect(requests.toSorted()).toEqual(
    ["course.html", "index.html", "svm-playground.js"].map((name) => SITE + name),
  );
});

test("at 320 pixels, every control is within the frame's width", async ({ page }) => {
  await openHost(page, sandboxed(CATS, 'width="320" height="600"'));
  const frame = page.frameLocator("iframe");
  await expect(confusionCells(frame)).toHaveText(CATS_TABLE);
  expect(await frame.locator("html").evaluate((root) => root.scrollWidth)).toBe(320);
  const edges = await frame
    .locator(":is(header, .stage, .panel) :is(button, summary, input, select):visible")
    .evaluateAll((controls) => controls.map((control) => control.getBoundingClientRect().right));
  expect(edges.length).toBeGreaterThan(20);
  expect(Math.max(...edges)).toBeLessThanOrEqual(320);
});

test("ten on a page share one worker, wait until they are near the screen, and are freed", async ({
  page,
}) => {
  await openHost(page, SCRIPT + '<svm-playground dataset="cats" gamma="10"></svm-playground>'.repeat(10));
  const elements = page.locator("svm-playground");
  await settled(page);
  await expect(elements.last().getByText("No model yet.")).toBeAttached();
  for (const element of await elements.all()) {
    await element.scrollIntoViewIfNeeded();
    await expect(confusionCells(element)).toHaveText(CATS_TABLE);
  }
  expect(page.workers()).toHaveLength(1);

  const alive = async () => {
    await page.requestGC();
    return page.evaluate(() => window.removed.filter((each) => each.deref()).length);
  };
  await page.evaluate(() => {
    window.removed = [...document.querySelectorAll("svm-playground")].map((each) => new WeakRef(each.store));
    for (const each of [...document.querySelectorAll("svm-playground")].slice(1)) each.remove();
  });
  await expect.poll(alive).toBe(1);
  await page.evaluate(() => document.querySelector("svm-playground").remove());
  await expect.poll(() => page.workers().length).toBe(0);
  await expect.poll(alive).toBe(0);
});

test("an element leaves the host's styles, wheel and keys alone, and takes its colours", async ({ page }) => {
  const style = "<style>body { height: 3000px; --svm-class-1: #008000; letter-spacing: 4px }</style>";
  await openHost(page, `${style}${SCRIPT}<svm-playground></svm-playground>`);
  await settled(page);
  expect(await page.evaluate(() => document.styleSheets.length + document.adoptedStyleSheets.length)).toBe(1);
  await expect(page.locator(".app")).toHaveCSS("letter-spacing", "normal");
  const firstColour = () =>
    page.locator("svm-playground").evaluate(({ store }) => store.palette.value.classes[0]);
  expect(await firstColour()).toEqual([0, 128, 0]);
  await page.locator("svm-playground").evaluate((element) => {
    element.style.setProperty("--svm-class-1", "#800080");
    element.refreshTheme();
  });
  expect(await firstColour()).toEqual([128, 0, 128]);

  await plot(page).hover();
  await page.mouse.wheel(0, 50);
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(50);
  await page.keyboard.press("ArrowDown");
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(50);
});

test("a browser without SIMD gets one sentence", async ({ page }) => {
  await page.addInitScript(() => Object.assign(WebAssembly, { validate: () => false }));
  await openHost(page, `${SCRIPT}<svm-playground></svm-playground>`);
  await expect(page.getByRole("alert")).toContainText("Safari 16.4");
  await expect(button(page, "Share")).toHaveCount(0);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("an embed lets a finger scroll, and draws only after a tap", async ({ page }) => {
    await openHost(page, `<p>Text</p>${SCRIPT}<svm-playground></svm-playground><p style="height: 3000px">`);
    await settled(page);
    const points = () => page.locator("svm-playground").evaluate(({ scene }) => scene.points.length);
    const spot = { position: { x: 40, y: 200 } };
    await expect(plot(page)).toHaveCSS("touch-action", "auto");
    await expect(page.getByText("Tap to start drawing")).toBeVisible();
    await plot(page).tap(spot);
    await expect(plot(page)).toHaveCSS("touch-action", "none");
    expect(await points()).toBe(80);
    await plot(page).tap(spot);
    expect(await points()).toBe(81);
    await page.getByText("Text", { exact: true }).tap();
    await expect(plot(page)).toHaveCSS("touch-action", "auto");
  });
});
