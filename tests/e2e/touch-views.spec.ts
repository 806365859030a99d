import { fill } from "./dialogs.ts";
import { expect, open, sceneOf, test } from "./support.ts";
import { middleOf, PHONE, swipe } from "./touch.ts";

const selected = (page) => page.locator("svm-playground").evaluate(({ store }) => store.selected.value);
const threshold = (page) => page.getByRole("spinbutton", { name: /Threshold/ });

test.describe("by touch", () => {
  test.use(PHONE);

  test("a tap on the Loss view's chart selects a point, and changes nothing", async ({ page }) => {
    await open(page, "dataset=overlap&view=loss");
    const before = await sceneOf(page);
    await page.getByRole("img", { name: /loss against its score/ }).tap();
    await expect.poll(() => selected(page)).toBeGreaterThanOrEqual(0);
    expect(await sceneOf(page)).toEqual(before);
  });

  test("the link under a typed kernel brings the Kernel view into sight", async ({ page }) => {
    await open(page, "dataset=xor&formula=sum(u*v)&transform=x1,x2");
    await page.getByRole("button", { name: "Look at the matrix" }).tap();
    await expect(page.getByRole("heading", { name: "Kernel", exact: true })).toBeInViewport();
  });

  test("a finger moves the Test view's threshold across, and scrolls the panel up", async ({ page }) => {
    await open(page, "dataset=overlap&view=test");
    const histogram = page.getByRole("img", { name: /histogram of f/ });
    await histogram.scrollIntoViewIfNeeded();
    await swipe(page, await middleOf(histogram), [80, 0]);
    await expect.poll(async () => Number(await threshold(page).inputValue())).toBeGreaterThan(0.5);

    const level = await threshold(page).inputValue();
    const scrolled = () => page.locator(".panel").evaluate((panel) => panel.scrollTop);
    const before = await scrolled();
    await swipe(page, await middleOf(histogram), [0, -60]);
    await expect.poll(scrolled).toBeGreaterThan(before);
    await expect(threshold(page)).toHaveValue(level);
  });
});

test("the keys reach what the Loss and Test views' charts do", async ({ page }) => {
  await open(page, "dataset=overlap&view=test");
  await page.getByRole("slider", { name: /Threshold/ }).press("ArrowRight");
  await expect(page.locator(".view")).toContainText("The model itself still cuts at 0");

  await open(page, "dataset=overlap&view=loss");
  await fill(page, "Row to inspect", 7);
  await expect.poll(() => selected(page)).toBe(6);
});
