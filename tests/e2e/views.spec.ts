import type { Page } from "@playwright/test";
import { button, clickAt, expect, open, pressAndMove, sceneOf, setScene, settled, test } from "./support.ts";
import { figures, GROUPS, numbersIn, openView, view } from "./view-support.ts";

/** Worked by hand: w = (1, −1), b = −1 and α = (½, ½, 1, 0). */
const BY_HAND = {
  points: [
    [0, 0, "A"],
    [2, 2, "A"],
    [2, 0, "B"],
    [3, 0, "B"],
  ],
  options: { kernel: "linear", cost: "Infinity" },
  viewport: { x: [-1, 4], y: [-1.5, 3.5] },
};

const cellsOf = (page: Page, table: string) => page.getByRole("table", { name: table }).locator("td");
const selectedRow = (page: Page) => page.getByRole("group", { name: "Selected point" }).locator("b");

async function show(page: Page, scene: object) {
  await open(page);
  await setScene(page, scene);
}

async function fill(page: Page, label: string, value: number) {
  await view(page).getByLabel(label, { exact: true }).fill(String(value));
  await page.keyboard.press("Enter");
}

/** Records the name of every job that the page starts from now on. */
const recordJobs = (page: Page) =>
  page.locator("svm-playground").evaluate((element) => {
    const engine = element.store.engine.value;
    const run = engine.run.bind(engine);
    window.jobs = [];
    engine.run = (name, ...rest) => window.jobs.push(name) && run(name, ...rest);
  });

test("views open from the row and the link, and do nothing once closed", async ({ page }) => {
  await open(page);
  await expect(view(page)).toHaveCount(0);
  for (const title of Object.values(GROUPS).flat()) {
    await openView(page, title);
    await expect(page.getByRole("region", { name: title })).toBeVisible();
  }
  await expect(page).toHaveURL(/view=tune/);
  await button(page, "Close the view").click();
  await expect(button(page, "Tune")).toBeFocused();
  await expect(page.locator(".handle")).toHaveCount(0);
  await recordJobs(page);
  await clickAt(page, 0.8, 0.9);
  expect(new Set(await page.evaluate(() => window.jobs))).toEqual(new Set(["update"]));
});

test("controls hide the row, but not a view that the scene opens", async ({ page }) => {
  await open(page, "controls=points,dual");
  await expect(page.getByRole("group", { name: "Views" }).getByRole("button")).toHaveText(["Dual"]);
  await setScene(page, { controls: ["points"], view: "inspect" });
  await expect(page.getByRole("group", { name: "Views" })).toHaveCount(0);
  await expect(figures(page)).toHaveCount(3);
});

test("inspect gives the numbers found by hand, and follows a drag", async ({ page }) => {
  await show(page, { ...BY_HAND, view: "inspect" });
  await clickAt(page, 2, 0);
  await expect(figures(page)).toHaveText(["1", "1.000", "0.000"]);
  await expect(figures(page, 1)).toHaveText(["1.000", "−1.000", "−1.000", "0.707"]);
  await fill(page, "Row to inspect", 4);
  await expect(figures(page)).toHaveText(["0", "2.000", "0.000"]);
  await expect(view(page).locator('[aria-current="true"]')).toContainText("Clear of the margin");
  await pressAndMove(page, [3, 0], [3, -1]);
  await expect.poll(async () => (await numbersIn(figures(page)))[1]).toBeCloseTo(3, 1);
});

test("the shares add up to f wherever the handle is", async ({ page }) => {
  await open(page, "view=inspect");
  const shares = page.getByRole("table", { name: "The terms of f" }).locator("td:nth-of-type(3)");
  const f = async () => (await numbersIn(shares)).at(-1);
  await expect(shares).toHaveCount(8);
  const before = await f();
  await page.locator(".handle").focus();
  for (let step = 0; step < 15; step++) await page.keyboard.press("ArrowDown");
  await expect.poll(f).toBeGreaterThan(0);
  expect(before).toBeLessThan(0);
  const terms = await numbersIn(shares);
  expect(terms.pop()).toBeCloseTo(
    terms.reduce((sum, term) => sum + term),
    2,
  );
});

test("dropping the other points keeps f, with scaling, weights and a holdout", async ({ page }) => {
  await open(page, 'dataset=cats&classWeights="inverse"&cost=500&holdout=0.2&view=inspect');
  const values = () =>
    page.locator("svm-playground").evaluate(async ({ store }) => {
      const places = [
        [2.2, 9],
        [2.6, 11],
        [3, 10],
        [3.4, 15],
      ];
      const ask = (place) => store.engine.value.run("sumAt", { machine: 0, place, listed: 0 });
      return (await Promise.all(places.map(ask))).map(({ f }) => f);
    });
  const before = await values();
  const { supportVectors } = await page.evaluate(() => window.events.at(-1));
  await button(page, "Keep only the support vectors").click();
  await settled(page);
  expect((await sceneOf(page)).points).toHaveLength(supportVectors);
  expect(supportVectors).toBeLessThan(100);
  for (const [at, f] of (await values()).entries()) expect(f).toBeCloseTo(before[at], 2);
});

test("dual writes out Q, b and a closed gap", async ({ page }) => {
  await show(page, { ...BY_HAND, view: "dual" });
  await expect(cellsOf(page, "The matrix Q")).toHaveCount(17);
  expect((await numbersIn(cellsOf(page, "The matrix Q"))).slice(1).map((q) => q + 0)).toEqual([
    0, 0, 0, 0, 0, 8, -4, -6, 0, -4, 4, 6, 0, -6, 6, 9,
  ]);
  await expect(figures(page)).toHaveText(["−1.000", "−1.000"]);
  const row = (name) =>
    page.getByRole("table", { name: "Primal and dual" }).getByRole("row", { name }).locator("td");
  for (const value of await numbersIn(row("Value"))) expect(value).toBeCloseTo(1, 2);
  await expect(row("Unknowns")).toHaveText(["2 + 1", "4"]);
  await expect(row("Constraints")).toHaveText(["4", "5"]);
  await button(page, "4").click();
  await expect(selectedRow(page)).toHaveText("Row 4");
  await expect(view(page)).toContainText("no support vector");
});

test("dual says why a point at the bound cannot give b", async ({ page }) => {
  await open(page, "dataset=overlap&view=dual");
  const list = page.getByLabel("Point s");
  await list.selectOption({
    label: await list.locator("option", { hasText: "at the bound" }).first().textContent(),
  });
  await expect(view(page)).toContainText("may have slack");
});

test("the kernel trick gives the same number both ways, and counts the work", async ({ page }) => {
  await show(page, { ...BY_HAND, options: { kernel: "quadratic" }, view: "kernel-trick" });
  await clickAt(page, 2, 2);
  const column = (n) =>
    page.getByRole("table", { name: "The features" }).locator(`tbody td:nth-of-type(${n})`);
  await expect.poll(() => numbersIn(column(1))).toEqual([1, 2, 2, 4, 4, 4, 4]);
  const [, first, second] = await numbersIn(column(2));
  const s = 2 * (first + second);
  for (const side of [0, 1]) expect((await numbersIn(figures(page, side)))[0]).toBeCloseTo(1 + s + s * s, 2);
  await fill(page, "dimensions value", 100);
  await fill(page, "order value", 3);
  await expect(figures(page, 2)).toHaveText(["176,851", "530,553", "103"]);
});

test("more Taylor terms close on the Gaussian", async ({ page }) => {
  await open(page, "view=kernel-trick");
  await expect(view(page)).toContainText(/calls [1-9]\d* points differently/);
  await fill(page, "Taylor terms value", 25);
  await expect(view(page)).toContainText("calls 0 points differently");
  await expect(figures(page, 0)).toHaveText(await figures(page, 1).allTextContents());
});

test("the surface turns, and its lift separates what no line can", async ({ page }) => {
  await open(page, "dataset=circles&noise=0&kernel=linear&cost=Infinity&view=surface");
  await expect(view(page)).toContainText("a flat plane separates the classes");
  const canvas = view(page).locator("canvas");
  const before = await canvas.screenshot();
  await canvas.press("ArrowLeft");
  await expect.poll(async () => before.equals(await canvas.screenshot())).toBe(false);
});

test("a click in the surface selects the point that is drawn there, and a drag selects nothing", async ({
  page,
}) => {
  await show(page, { ...BY_HAND, view: "surface" });
  const canvas = view(page).locator("canvas");
  const { x, y, width, height } = await canvas.boundingBox();
  // Seen from straight above and unturned, the picture is the plot, on a square around the middle.
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 - 35, y + height / 2 + 120);
  await page.mouse.up();
  await expect(selectedRow(page)).toHaveCount(0);
  const half = Math.min(width / 2.9, height / 2.45);
  for (const [index, [across, up]] of BY_HAND.points.entries()) {
    const position = {
      x: width / 2 + (half * (across - 1.5)) / 2.5,
      y: height / 2 - (half * (up - 1)) / 2.5,
    };
    await canvas.click({ position });
    await expect(selectedRow(page)).toHaveText(`Row ${index + 1}`);
  }
});

test("the tuning map starts again when a change of kernel changes its shape", async ({ page }) => {
  await open(page, "view=tune");
  await expect(view(page)).toContainText(/Best: .*γ = /);
  await page.getByRole("combobox", { name: "Kernel" }).selectOption({ label: "Linear" });
  await expect(view(page).locator(".status")).toHaveText(/Best: .* at C = [\d.,]+\s*$/);
});

test("without WebGL the surface says so", async ({ page }) => {
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
    };
  });
  await open(page, "view=surface");
  await expect(view(page)).toContainText("needs WebGL");
});

test("the solver steps, pauses, and ends at the objective found by hand", async ({ page }) => {
  await show(page, { ...BY_HAND, view: "solver" });
  await expect(figures(page).first()).toHaveText("0");
  await button(page, "Step").click();
  await expect(view(page).locator(".story button")).toHaveCount(2);
  await button(page, "Finish").click();
  await expect(view(page)).toContainText("This is the plot’s model");
  const [, objective, violation] = await numbersIn(figures(page));
  expect(objective).toBeCloseTo(-1, 2);
  expect(violation).toBeLessThanOrEqual(0.001);

  await setScene(page, { dataset: "spirals", view: "solver" });
  await expect(figures(page).first()).toHaveText("0");
  await button(page, "Play").click();
  await expect.poll(async () => (await numbersIn(figures(page)))[0]).toBeGreaterThan(2);
  await button(page, "Pause").click();
  await expect(button(page, "Play")).toBeVisible();
  await button(page, "Restart").click();
  await expect(figures(page).first()).toHaveText("0");
});

test("compare has R's errors on the cats, and a model can be taken from it", async ({ page }) => {
  await open(page, "dataset=cats&kernel=radial&gamma=1&cost=1&view=compare");
  const cards = view(page).locator("figure");
  await expect(cards).toContainText([/29 misclassified/, /22 misclassified/, /10 misclassified/]);
  await button(page, "Degrees 1, 3, 5").click();
  await expect(cards).toContainText([/28 misclassified/, /36 misclassified/, /39 misclassified/]);
  await cards.last().getByRole("button", { name: "Use" }).click();
  expect((await sceneOf(page)).options).toMatchObject({ kernel: "polynomial", degree: 5 });
  await button(page, "Pin").click();
  await expect(cards).toContainText([/\s0 not shared/, /\s0 not shared/]);
  await page.getByLabel("Kernel", { exact: true }).selectOption("Linear");
  await expect(cards).toContainText([/39 misclassified/, /28 misclassified/]);
  await expect(cards.first()).toContainText(/[1-9]\d* not shared/);
});

test("a cell of the tuning map applies itself, and has the error that cross-validation then gives", async ({
  page,
}) => {
  await open(page, "dataset=cats&kernel=radial&cross=10&view=tune");
  await expect(view(page)).toContainText("Best: ");
  const cell = page.getByRole("button", { name: /^C = 1,000, γ = 100:/ });
  await cell.click();
  await expect(cell).toHaveAttribute("aria-pressed", "true");
  expect((await sceneOf(page)).options).toMatchObject({ cost: 1000, gamma: 100 });
  const error = Number.parseFloat((await cell.getAttribute("aria-label")).split(": ")[1]);
  await expect(page.locator(".scores dd").last()).toHaveText(`${Number((100 - error).toFixed(1))}%`);
});

test("tuning thousands of points can be cancelled", async ({ page }) => {
  await open(page, "dataset=overlap&size=5000&kernel=radial&view=tune");
  await expect(view(page)).toContainText("Best so far");
  await view(page).getByRole("button", { name: "Cancel" }).click();
  await expect(button(page, "Start again")).toBeVisible();
  await expect(page.getByRole("button", { name: "C = 10,000, γ = 100: not tried" })).toBeVisible();
});

test("with three classes, a view shows the chosen pair", async ({ page }) => {
  await open(page, "dataset=iris&view=inspect");
  await fill(page, "Row to inspect", 1);
  await expect(view(page).getByRole("listitem").first()).toContainText("of 100");
  await page.getByLabel("Pair").selectOption("versicolor against virginica");
  await expect(view(page)).toContainText("not trained on that row");
});
