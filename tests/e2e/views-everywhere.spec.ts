import AxeBuilder from "@axe-core/playwright";
import { expect, open, openHost, plot, sandboxed, test } from "./support.ts";
import { openView } from "./view-support.ts";

/** Each view, and something that it shows once its numbers have come. */
const READY = {
  Margin: /On the wrong side|feature space|has none/,
  Loss: /One point’s loss|no labels/,
  Test: /area under|Residuals|no labels/,
  Inspect: /Drag .* on the plot/,
  Dual: /Gap|no gap/,
  "Kernel trick": /in one step|not an inner product/,
  Surface: /The height is|already on the plot/,
  Solver: /violation/,
  Compare: /not shared/,
  Tune: /Best|no error to tune/,
};

const SCENES = {
  "ν-classification": "type=nu-classification",
  "one class": "dataset=faithful&type=one-classification",
  regression: "dataset=mcycle&type=nu-regression",
  "three classes": "dataset=iris",
  "an indefinite kernel": "kernel=sigmoid",
  "thousands of points": "dataset=moons&size=4000",
};

for (const [name, fragment] of Object.entries(SCENES)) {
  test(`every view has something to show or say for ${name}`, async ({ page }) => {
    await open(page, fragment);
    for (const [title, ready] of Object.entries(READY)) {
      await openView(page, title);
      await expect(page.locator(".view")).toContainText(ready);
      await expect(page.locator(".view")).not.toContainText(/NaN|undefined/);
    }
  });
}

test("every view works in a sandboxed frame", async ({ page }) => {
  await openHost(page, sandboxed(""));
  const frame = page.frameLocator("iframe");
  for (const [title, ready] of Object.entries(READY)) {
    await openView(frame, title);
    await expect(frame.locator(".view")).toContainText(ready);
  }
});

test("in forced colours, the tuning map keeps its shades and the open view's button stands out", async ({
  page,
}) => {
  await page.emulateMedia({ forcedColors: "active" });
  await open(page, "view=tune");
  await expect(page.locator(".view")).toContainText("Best:");
  const values = (selector, property) =>
    page
      .locator(selector)
      .evaluateAll((all, name) => all.map((each) => getComputedStyle(each)[name]), property);
  expect(new Set(await values(".map button", "backgroundColor")).size).toBeGreaterThan(5);
  const [pressed] = await values('.view-tabs .tab[aria-expanded="true"]', "backgroundColor");
  expect(await values('.view-tabs .tab[aria-expanded="false"]', "backgroundColor")).not.toContain(pressed);
});

for (const [colorScheme, width, height] of [
  ["light", 1280, 720],
  ["dark", 320, 700],
] as const) {
  test(`every view is accessible and leaves the plot in sight, ${colorScheme} at ${width} px`, async ({
    page,
  }) => {
    test.slow();
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ colorScheme });
    await open(page, "kernel=linear");
    for (const [title, ready] of Object.entries(READY)) {
      await openView(page, title);
      const view = page.locator(".view");
      await expect(view).toContainText(ready);
      await expect(plot(page)).toBeInViewport({ ratio: 1 });
      await expect(view.getByRole("heading", { name: title, exact: true })).toBeInViewport();
      expect(await view.evaluate((section) => section.scrollWidth - section.clientWidth), title).toBe(0);
      const within = (selector) => ({ fromShadowDom: ["svm-playground", selector] });
      const { violations } = await new AxeBuilder({ page })
        .include(within(".view"))
        .include(within(".view-tabs"))
        .withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"])
        .analyze();
      expect(violations.map(({ id, nodes }) => [title, id, nodes[0].html, nodes[0].failureSummary])).toEqual(
        [],
      );
    }
  });
}

test("every view survives losing its points, and comes back with them", async ({ page }) => {
  await open(page, "kernel=linear");
  for (const [title, ready] of Object.entries(READY)) {
    await openView(page, title);
    await expect(page.locator(".view")).toContainText(ready);
    await page.getByRole("button", { name: /^Clear/ }).click();
    await expect(page.locator(".view")).not.toContainText(/NaN|undefined|Working/);
    // The kernel trick's own numbers need no model.
    await expect(page.locator(".view")).not.toContainText(title === "Kernel trick" ? /pink line/ : ready);
    await page.getByRole("button", { name: /^Undo/ }).click();
    await expect(page.locator(".view")).toContainText(ready);
  }
});
