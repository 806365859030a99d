import { readdirSync, readFileSync } from "node:fs";
import { heading } from "./lesson-support.ts";
import { expect, open, test } from "./support.ts";

const FOLDER = new URL("../../web/src/features/lessons/lecture/", import.meta.url);

/** The formulas that run past the edge of the lesson's text. */
const cutOff = (page) =>
  page.locator(".lesson .body").evaluate((body) => {
    const { right } = body.getBoundingClientRect();
    const past = (part) => part.getBoundingClientRect().right > right + 1;
    return [...body.querySelectorAll("math")]
      .filter((math) => [...math.querySelectorAll("*")].some(past))
      .map((math) => math.textContent);
  });

test("on a 1280 × 720 projector, no lesson's formula is cut off", async ({ page }) => {
  test.slow();
  await page.setViewportSize({ width: 1280, height: 720 });
  await open(page, "present=1");
  for (const file of readdirSync(FOLDER)) {
    const { steps } = JSON.parse(readFileSync(new URL(file, FOLDER), "utf8"));
    for (const [index, { title, text }] of steps.entries()) {
      if (!String(text).includes("$$")) continue;
      const link = `present=1&lesson=${file.replace(".json", "")}&step=${index + 1}`;
      await page.evaluate((hash) => (location.hash = hash), link);
      await expect(heading(page)).toHaveText(title);
      expect.soft(await cutOff(page), link).toEqual([]);
    }
  }
});

test("on a projector, the legend and a typed formula show whole beside a lesson", async ({ page }) => {
  await open(page, "present=1&lesson=valid-kernels&step=3");
  for (const part of [".plot-area > .legend", ".formula-box textarea"])
    expect(await page.locator(part).evaluate((box) => box.scrollHeight - box.clientHeight), part).toBe(0);
});

test("the first lesson shows no formula, in its text, its view or its controls", async ({ page }) => {
  await open(page);
  await page.getByRole("button", { name: "Start here" }).click();
  await expect(page.locator(".view")).toContainText("Width of the margin");
  await expect(page.locator("math")).toHaveCount(0);
  await page.getByRole("button", { name: /^Step 6/ }).click();
  await expect(page.getByRole("combobox", { name: "Kernel" })).toBeVisible();
  await expect(page.locator("math")).toHaveCount(0);
  await expect(page.locator(".app")).not.toContainText(/[αγξ‖]/);
});
