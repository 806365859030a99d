import { button, expect, open, setScene, settled, test } from "./support.ts";

const room = (page) => page.locator(".notice-room");

test("a refused number is explained, until it is corrected", async ({ page }) => {
  await open(page);
  const box = page.getByLabel("gamma value");
  for (const corrected of ["3", "2"]) {
    await box.fill("0");
    await box.press("Enter");
    await expect(page.getByRole("alert")).toHaveText("gamma must be above 0, but it is 0.");
    await box.fill(corrected);
    await box.press("Enter");
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
});

test("a class that is all held out is called that", async ({ page }) => {
  await open(page);
  // The second row is the first that a holdout takes.
  await setScene(page, {
    points: [
      [0, 0, "A"],
      [1, 1, "B"],
      [0, 1, "A"],
    ],
    holdout: 0.3,
  });
  await expect(room(page)).toContainText("All of class B is held out.");
  await button(page, "Hold none out").click();
  await expect(page.getByText("of 3 misclassified", { exact: true })).toBeVisible();
});

for (const link of [
  "dataset=xor&kernel=linear&cost=Infinity",
  "dataset=cats&cost=Infinity",
  "kernel=sigmoid&cost=Infinity",
  "dataset=cats&kernel=polynomial&degree=100&gamma=1000",
  "dataset=cats&kernel=polynomial&degree=10&gamma=100&scale=false",
  "dataset=cats&type=nu-classification&nu=0.9",
  "dataset=overlap&type=nu-classification&kernel=linear&nu=0.01",
]) {
  test(`the advice for ${link} is plain, and its first button leads to a model`, async ({ page }) => {
    await open(page, link);
    const notice = room(page).getByRole("status");
    await expect(notice).toBeVisible();
    for (let presses = 0; await notice.isVisible(); presses++) {
      expect(presses).toBeLessThan(8);
      await expect(notice).not.toContainText(/float|tolerance|finite|Infinity|NaN|option|\bf\b|\bnu\b/);
      const scaled = await page
        .locator("svm-playground")
        .evaluate(({ scene }) => scene.options.scale !== false);
      if (scaled) await expect(notice).not.toContainText(/scale/i);
      await notice.getByRole("button").first().click();
      await settled(page);
    }
    await expect(page.locator(".readout .figures")).toContainText("support vectors");
  });
}

test("advice offers no control that the visitor lacks", async ({ page }) => {
  await open(page, "dataset=xor&kernel=linear&cost=Infinity&controls=cost&locked=cost");
  await expect(room(page)).toContainText("No hard margin exists between A and B.");
  await expect(room(page).getByRole("button")).toHaveCount(0);
});

test("formulas are set in the bundled font, with subscripts below the line", async ({ page }) => {
  await open(page, "view=dual");
  const script = page.locator(".view msub").first();
  await expect(script).toBeVisible();
  expect(await page.evaluate(() => [...document.fonts].map(({ status }) => status))).toEqual(["loaded"]);
  const device = await page.context().newCDPSession(page);
  await device.send("DOM.enable");
  await device.send("CSS.enable");
  const { nodes } = await device.send("DOM.getFlattenedDocument", { depth: -1, pierce: true });
  const used = await Promise.all(
    nodes
      .filter(({ localName }) => /^m[ino]$/.test(localName))
      .map(({ nodeId }) => device.send("CSS.getPlatformFontsForNode", { nodeId })),
  );
  const fonts = used.flatMap(({ fonts }) => fonts);
  expect(fonts.length).toBeGreaterThan(30);
  expect(fonts.filter(({ isCustomFont }) => !isCustomFont)).toEqual([]);
  const drop = await page.locator(".view msub").evaluateAll((all) => {
    const { children } = all.find(({ textContent }) => textContent === "xn");
    return children[1].getBoundingClientRect().bottom - children[0].getBoundingClientRect().bottom;
  });
  expect(drop).toBeGreaterThan(1.5);
});
