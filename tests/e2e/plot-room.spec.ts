import { button, clickAt, expect, open, pixelOf, plot, sceneOf, settled, test } from "./support.ts";
import { PHONE } from "./touch.ts";
import { expectTruePicture } from "./true-picture.ts";

const NO_MARGIN = "dataset=xor&size=12&kernel=linear&cost=Infinity";
const inStore = (page, act) => page.locator("svm-playground").evaluate(act);

/** Each state of the room under the plot: the link that starts it, the steps to it, and words that show it. */
const STATES = {
  "the opening scene": ["", () => {}, "learnt this boundary"],
  "no points": ["", (page) => button(page, "Clear").click(), "No points yet"],
  "no hard margin": [NO_MARGIN, () => {}, "No hard margin exists"],
  "an alert": ["gamma=-1", () => {}, "This link cannot be opened"],
  "a selected point": ["", (page) => inStore(page, ({ store }) => (store.selected.value = 3)), "Row 4"],
  "slow training": [
    "",
    (page) => inStore(page, ({ store }) => (store.training.progress.value = 0.5)),
    "Cancel",
  ],
  "an open view": ["view=loss", () => {}, "learnt this boundary"],
  "a curve": ["dataset=wave", () => {}, "fitted this curve"],
  "a lesson": ["lesson=margin&step=2", () => {}, "add a point"],
  "a presentation": [`${NO_MARGIN}&present=1`, () => {}, "No hard margin exists"],
};

/** The names of the visible elements whose boxes overlap the plot's, other than its ancestors and its own. */
const overPlot = (page) =>
  plot(page).evaluate((surface) => {
    const box = surface.getBoundingClientRect();
    const overlaps = ({ left, right, top, bottom }) =>
      Math.min(right, box.right) - Math.max(left, box.left) > 1 &&
      Math.min(bottom, box.bottom) - Math.max(top, box.top) > 1;
    return [...surface.getRootNode().querySelectorAll(".stage *")]
      .filter((each) => !each.contains(surface) && !surface.contains(each) && each.checkVisibility())
      .filter((each) => overlaps(each.getBoundingClientRect()))
      .map((each) => each.className);
  });

for (const [width, height] of [
  [1280, 720],
  [800, 640],
]) {
  test(`at ${width} pixels, nothing covers the plot or moves it`, async ({ page }) => {
    await page.setViewportSize({ width, height });
    await open(page, "dataset=xor&size=12&kernel=linear");
    const box = await plot(page).boundingBox();
    const [x, y] = (await sceneOf(page)).points[0];
    for (const [step, words] of [
      [() => page.getByLabel("Hard margin").check(), "No hard margin exists"],
      [() => clickAt(page, x, y), "Row 1"],
      [() => button(page, "Clear").click(), "No points yet"],
      [() => clickAt(page, 0, 0), "Only one class"],
      [() => page.getByLabel("Kernel", { exact: true }).selectOption("Quadratic"), "Only one class"],
    ]) {
      await step();
      await expect(page.locator(".notice-room")).toContainText(words);
      expect(await plot(page).boundingBox()).toEqual(box);
      expect(await overPlot(page)).toEqual([]);
    }
  });
}

test.describe("on a phone", () => {
  test.use(PHONE);

  for (const [name, [link, reach, words]] of Object.entries(STATES)) {
    test(`with ${name}, taps all over the plot add or select a point, and do nothing else`, async ({
      page,
    }) => {
      await open(page, link);
      await reach(page);
      await expect(page.locator(".notice-room")).toContainText(words);
      expect(await overPlot(page)).toEqual([]);
      const box = await plot(page).boundingBox();
      let before = await sceneOf(page);
      for (const down of [0.01, 0.15, 0.5, 0.85, 0.99]) {
        for (const across of [0.01, 0.35, 0.65, 0.99]) {
          await page.touchscreen.tap(box.x + across * box.width, box.y + down * box.height);
          const { scene, selected } = await inStore(page, ({ scene, store }) => ({
            scene,
            selected: store.selected.value,
          }));
          const adds = selected === undefined || selected === before.points.length;
          const added = adds ? [expect.anything()] : [];
          expect(scene.points).toEqual([...before.points, ...added]);
          expect([scene.options, scene.viewport, scene.axes]).toEqual([
            before.options,
            before.viewport,
            before.axes,
          ]);
          before = scene;
        }
      }
      expect(await plot(page).boundingBox()).toEqual(box);
    });
  }

  test("a tap on the lowest point selects it, and its editor fits the room", async ({ page }) => {
    await open(page);
    const { points } = await sceneOf(page);
    const lowest = points.reduce((low, row) => (row[1] < low[1] ? row : low));
    await page.touchscreen.tap(...(await pixelOf(page, lowest[0], lowest[1])));
    await expect(page.getByRole("group", { name: "Selected point" })).toContainText(
      `Row ${points.indexOf(lowest) + 1}`,
    );
    await expect(button(page, "Deselect")).toBeInViewport({ ratio: 1 });
    expect((await sceneOf(page)).points).toEqual(points);
  });

  test("the main counts stay in sight while a slider or a lesson is in use", async ({ page }) => {
    for (const link of ["dataset=cats", "lesson=soft-margin"]) {
      await open(page, link);
      await page.locator(".panel").evaluate((panel) => panel.scrollTo(0, panel.scrollHeight));
      for (const words of [/^support vectors?$/, /^of \d+ misclassified$/])
        await expect(page.locator(".tally").getByText(words)).toBeInViewport({ ratio: 1 });
    }
  });
});

test("the keys still work after the pressed button has gone or been disabled", async ({ page }) => {
  await open(page);
  const { points } = await sceneOf(page);
  const select = () => clickAt(page, points[0][0], points[0][1]);
  for (const steps of [
    [() => button(page, "Clear").click()],
    [select, () => button(page, "Delete the point").click()],
    [select, () => button(page, "Delete the point").press("Enter")],
    [
      () => button(page, "Clear").click(),
      () => button(page, "Load an example").click(),
      () => page.keyboard.press("Control+z"),
    ],
  ]) {
    for (const step of steps) await step();
    await expect.poll(async () => (await sceneOf(page)).points.length).toBeLessThan(points.length);
    await page.keyboard.press("Control+z");
    expect((await sceneOf(page)).points).toEqual(points);
    await settled(page);
  }
});

test("the legend switches each kind of mark off and on, and an edit brings hidden points back", async ({
  page,
}) => {
  await open(page, "dataset=cats&gamma=10&holdout=0.2");
  const picture = async () => {
    await settled(page);
    return plot(page).evaluate((surface) => surface.querySelector("canvas").toDataURL());
  };
  const whole = await picture();
  const switches = await page.getByRole("list", { name: "Legend" }).getByRole("button").all();
  expect(switches).toHaveLength(8);
  const seen = new Set([whole]);
  for (const each of switches) {
    await each.click();
    await expect(each).toHaveAttribute("aria-pressed", "false");
    seen.add(await picture());
    await each.click();
    expect((await picture()) === whole).toBe(true);
  }
  expect(seen.size).toBe(9);
  await switches[0].click();
  await clickAt(page, 18, 2.2);
  await expect(switches[0]).toHaveAttribute("aria-pressed", "true");
});

test("points that the legend hid come back when their switch goes", async ({ page }) => {
  await open(page);
  await page.getByRole("list", { name: "Legend" }).getByRole("button").first().click();
  await page.getByText("More options").click();
  await page.getByRole("combobox", { name: "Task" }).selectOption("Fit a curve");
  await expectTruePicture(page);
});
