import { button, expect, open, pixelOf, sceneOf, setScene, test, tintAt } from "./support.ts";
import { numbersIn, view } from "./view-support.ts";

/** The widest margin is the band |x₁| ≤ ½, so w = (2, 0) and ½‖w‖² = 2. */
const FACING = {
  points: [
    [-0.5, 0, "A"],
    [-0.8, 0.5, "A"],
    [-0.8, -0.5, "A"],
    [0.5, 0, "B"],
    [0.8, 0.5, "B"],
    [0.8, -0.5, "B"],
  ],
  options: { kernel: "linear", cost: "Infinity" },
  view: "margin",
};

const grip = (page, name) => page.getByRole("button", { name });
const row = (page, name) => view(page).getByRole("row", { name }).first().locator("td");
const total = (page) => view(page).locator("tfoot td");
const mine = async (cells) => (await numbersIn(cells))[0];

async function place(page, name, x, y) {
  await grip(page, name).hover();
  await page.mouse.down();
  await page.mouse.move(...(await pixelOf(page, x, y)), { steps: 3 });
  await page.mouse.up();
}

async function drawUpright(page, scene) {
  await open(page);
  await setScene(page, scene);
  await place(page, "One end", 0.25, -0.8);
  await place(page, "The other end", 0.25, 0.8);
}

test("the optimum stays hidden until it is asked for, and a line is judged against it", async ({ page }) => {
  await drawUpright(page, FACING);
  expect(await tintAt(page, -0.95, 0.22)).toBe("none");
  await expect(page.getByRole("region", { name: "Result" })).toBeHidden();
  await expect(total(page).last()).toHaveText("?");
  await expect(row(page, "On the wrong side").first()).toHaveText("0");
  await button(page, "Widen to fit").click();
  await expect.poll(() => mine(row(page, "Width"))).toBeCloseTo(0.5, 1);
  await button(page, "Show the SVM’s line").click();
  await expect(total(page).last()).toHaveText("2");
  await expect(view(page).getByRole("status")).toContainText(/Your margin is (49|50|51)/);
  await expect(view(page)).toContainText("convex hulls");
  await expect.poll(() => tintAt(page, -0.95, 0.22)).toBe("blue");
  await button(page, "Put mine on it").click();
  await expect(total(page)).toHaveText(["2", "2"]);
});

test("slack and the objective follow the grips, by pointer and by keys", async ({ page }) => {
  await drawUpright(page, { ...FACING, options: { kernel: "linear", cost: 10 } });
  // With a margin of ½ round x₁ = ¼, only (½, 0) is inside, by half a margin: 2 + 10 × ½.
  await place(page, "The edge", -0.25, 0);
  await expect.poll(() => mine(row(page, "Slack"))).toBeCloseTo(0.5, 1);
  expect(await mine(total(page))).toBeCloseTo(7, 0);
  await grip(page, "The whole").focus();
  await page.keyboard.press("ArrowLeft");
  await expect.poll(() => mine(row(page, "Slack"))).toBeLessThan(0.45);
});

test("a line can still be tried where no hard margin exists", async ({ page }) => {
  await open(page, "dataset=xor&kernel=linear&cost=Infinity&view=margin");
  await button(page, "Show the SVM’s line").click();
  await expect(view(page).getByRole("status")).toHaveText("No straight line separates these classes.");
});

test("another kernel is offered the linear one, unless that is locked, and closing unveils the model", async ({
  page,
}) => {
  await open(page, "dataset=cats&view=margin");
  await button(page, "Use the linear kernel").click();
  await expect(row(page, /Width.*scaled units/).first()).toBeVisible();
  await button(page, "Close the view").click();
  await expect(page.getByRole("region", { name: "Result" })).toContainText("margin, in scaled units");
  await expect(page.locator(".grip")).toHaveCount(0);
  await setScene(page, { dataset: "moons", view: "margin", locked: ["kernel"] });
  await expect(view(page)).toContainText("feature space");
  await expect(button(page, "Use the linear kernel")).toHaveCount(0);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true });

  test("a finger moves a grip, and adds no point", async ({ page }) => {
    await open(page);
    await setScene(page, { ...FACING, options: { kernel: "linear", cost: 1 } });
    const before = await total(page).first().textContent();
    const { x, y, width } = await grip(page, "One end").boundingBox();
    const touch = await page.context().newCDPSession(page);
    const send = (type, ...touchPoints) => touch.send("Input.dispatchTouchEvent", { type, touchPoints });
    await send("touchStart", { x: x + width / 2, y: y + width / 2 });
    for (const step of [20, 40, 60])
      await send("touchMove", { x: x + width / 2 + step, y: y + width / 2 + step });
    await send("touchEnd");
    await expect(total(page).first()).not.toHaveText(before);
    expect((await grip(page, "One end").boundingBox()).y).toBeCloseTo(y + 60, -1);
    expect((await sceneOf(page)).points).toEqual(FACING.points);
  });
});

test("with more classes and no hard margin, the line is tried on the pair that has none", async ({
  page,
}) => {
  await open(page, "dataset=iris&kernel=linear&cost=Infinity&view=margin");
  await expect(view(page)).toContainText("2 predictors that your line cannot");
  expect(
    await page.locator("svm-playground").evaluate(({ store }) => store.shown.value.failure.classes),
  ).toEqual(["versicolor", "virginica"]);
  await button(page, "Show the SVM’s line").click();
  await expect(view(page).getByRole("status")).toHaveText("No straight line separates these classes.");
});
