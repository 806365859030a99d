import { readFileSync } from "node:fs";
import { SOLUTIONS } from "./lesson-solutions.ts";
import {
  card,
  heading,
  lessonsMenu,
  next,
  openFile,
  pasteLink,
  predict,
  setCost,
  solved,
} from "./lesson-support.ts";
import {
  button,
  clickAt,
  expect,
  expectAccessible,
  open,
  openHost,
  plot,
  sandboxed,
  sceneOf,
  test,
} from "./support.ts";

const source = (name) =>
  JSON.parse(
    readFileSync(new URL(`../../web/src/features/lessons/lecture/${name}.json`, import.meta.url), "utf8"),
  );
const HOMEWORK = JSON.parse(readFileSync(new URL("../fixtures/lesson.json", import.meta.url), "utf8"));

for (const [name, solutions] of Object.entries(SOLUTIONS)) {
  test(`every task of ${name} starts unsolved, and can be solved`, async ({ page }) => {
    const { steps } = source(name);
    await open(page, `lesson=${name}`);
    await expect(heading(page)).toHaveText(steps[0].title);
    await page.evaluate(() => {
      window.tasks = [];
      addEventListener("svm-task", ({ detail }) => window.tasks.push(detail));
    });
    const tasks = [];
    for (const [index, { check, hint }] of steps.entries()) {
      await predict(page, steps[index]);
      if (check) {
        for (const act of solutions[index + 1]) {
          await expect(card(page).getByRole("img", { name: "Not met:" }).first()).toBeVisible();
          await expect(solved(page)).toBeHidden();
          await act(page);
        }
        await expect(solved(page)).toBeVisible();
        expect(hint).toBeTruthy();
        tasks.push({ lesson: name, step: index + 1, solved: true });
      }
      await next(page, steps[index + 1]?.title ?? "Your answers");
    }
    await expect(card(page)).toContainText(`${tasks.length} of ${tasks.length} task`);
    expect(await page.evaluate(() => window.tasks)).toEqual(tasks);
  });
}

test("cats shows e1071's eight tables beside their calls, and the best of them does not validate best", async ({
  page,
}) => {
  const fits = page.getByRole("region", { name: "Fits" });
  const tables = [
    [33, 14, 14, 83],
    [19, 8, 28, 89, 15, 7, 32, 90],
    [32, 14, 15, 83, 33, 8, 14, 89, 39, 2, 8, 95],
    [35, 13, 12, 84, 45, 2, 2, 95],
  ];
  await open(page, "lesson=cats");
  await expect(fits).toContainText('svm(Sex ~ Bwt + Hwt, data = cats, kernel = "linear", cost = 1)');
  for (const [index, cells] of tables.entries()) {
    await expect(fits.locator("td")).toHaveText(cells.map(String));
    await next(page, source("cats").steps[index + 1].title);
  }
  await predict(page, source("cats").steps[4]);
  await expect(fits.locator("tbody tr:last-child td:nth-of-type(1) mark")).toHaveText("4");
  await expect(fits.locator("tbody tr:first-child td:nth-of-type(2) mark")).toBeVisible();
  await expect(fits.locator("tbody tr:last-child td:nth-of-type(2) mark")).toHaveCount(0);
  await button(page, "linear").click();
  expect((await sceneOf(page)).options).toMatchObject({ kernel: "linear", cost: 1 });
});

test("the drawing and the answers outlast a reload in a lesson, and leaving it", async ({ page }) => {
  await open(page);
  await clickAt(page, 0.9, 0.9);
  const drawing = await sceneOf(page);
  await lessonsMenu(page);
  await button(page, /The soft margin/).click();
  await SOLUTIONS["soft-margin"][1][0](page);
  await next(page, "One change to the dual");
  await expect(page).toHaveURL(/step=2/);
  expect(page.url()).not.toContain("answers");
  await page.reload();
  await expect(button(page, /Step 1: .*, solved/)).toBeVisible();
  await expect(heading(page)).toHaveText("One change to the dual");

  await page.evaluate(() => (location.hash = "lesson=soft-margin&step=5"));
  await expect(card(page)).toContainText("1 of 2 tasks solved");
  await page.evaluate(() => (location.hash = "lesson=margin"));
  await expect(heading(page)).toHaveText("Many lines, one choice");
  await button(page, "Leave the lesson").click();
  await expect(page.locator("summary", { hasText: "Lessons" })).toBeFocused();
  expect(await sceneOf(page)).toEqual(drawing);
  await lessonsMenu(page);
  await button(page, /The soft margin/).click();
  await expect(solved(page)).toBeVisible();
});

test("homework is handed in as a link or a file, and checked again against the lecturer's copy", async ({
  page,
  context,
}) => {
  await open(page);
  await openFile(page, HOMEWORK);
  await expect(heading(page)).toHaveText(HOMEWORK.steps[0].title);
  await setCost(page, 100);
  await expect(solved(page)).toBeVisible();
  await next(page, HOMEWORK.steps[1].title);
  await setCost(page, 5);
  await expect(button(page, "Reset this step")).toBeVisible();
  await next(page, "Your answers");
  await expect(card(page)).toContainText("Not solved");
  await button(page, "Copy my answers").click();
  const box = card(page).getByRole("textbox", { name: "Link to hand on" });
  await expect(box).toHaveValue(/#lesson=.*&answers=/);
  const link = await box.inputValue();
  const saving = page.waitForEvent("download");
  await card(page).getByRole("button", { name: "Save as a file" }).click();
  const file = JSON.parse(readFileSync(await (await saving).path(), "utf8"));

  const marker = await context.newPage();
  await open(marker, link.split("#")[1]);
  await expect(card(marker)).toContainText("1 of 2 tasks solved");

  const stricter = structuredClone(HOMEWORK);
  stricter.steps[0].check.supportVectors = 1;
  await openFile(marker, stricter);
  await expect(heading(marker)).toHaveText(HOMEWORK.steps[0].title);
  await pasteLink(marker, link);
  await expect(card(marker)).toContainText("0 of 2 tasks solved");

  file.answers[1].scene.points = [
    [-1, 0, "A"],
    [1, 0, "B"],
  ];
  await openFile(page, file);
  await expect(card(page)).toContainText("This step allows no change to points");
  await expect(card(page)).toContainText("1 of 2 tasks solved");
});

test("a lecturer's text stays text, and a faulty lesson names its field", async ({ page }) => {
  const markup = '<img src="x" onerror="window.ran = true"><script>window.ran = true</script>';
  await open(page);
  const before = await sceneOf(page);
  await openFile(page, {
    title: "Mine",
    steps: [{ title: "One", text: "", ask: "", check: { errors: "none" } }],
  });
  await expect(page.getByRole("alert")).toContainText("steps.0.check.errors");
  expect(await sceneOf(page)).toEqual(before);

  await openFile(page, {
    title: markup,
    steps: [{ title: markup, text: `${markup} **${markup}**`, ask: "$\\text{<b>}$" }],
  });
  await expect(heading(page)).toHaveText(markup);
  await expect(card(page).locator("strong")).toHaveText(markup);
  await expect(page.locator("svm-playground").locator("img, script")).toHaveCount(0);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
});

test("a lesson runs in a sandboxed frame, and gives a link to the answers", async ({ page }) => {
  await openHost(page, sandboxed("lesson=kernel-trick&step=3"));
  const frame = page.frameLocator("iframe");
  await SOLUTIONS["kernel-trick"][3][0](frame);
  await expect(solved(frame)).toBeVisible();
  await button(frame, "Finish").click();
  await button(frame, "Copy my answers").click();
  await expect(card(frame).getByRole("textbox", { name: "Link to hand on" })).toHaveValue(
    /^http.*#lesson=kernel-trick&step=4&answers=/,
  );
});

test("on a phone the plot stays in sight while a step's slider is in use", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  await open(page, "lesson=polynomial");
  await page.getByRole("slider", { name: "degree" }).focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await expect(solved(page)).toBeInViewport();
  await expect(plot(page)).toBeInViewport({ ratio: 1 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
});

test("on a phone, a link under the step brings its view or its controls into sight", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await open(page, "lesson=gaussian");
  await predict(page, source("gaussian").steps[0]);
  await button(page, /Show the view/).click();
  await expect(page.locator(".relief")).toBeInViewport({ ratio: 0.5 });
  await next(page, "From a curve to islands");
  await button(page, /Show the controls/).click();
  await expect(page.getByRole("slider", { name: "gamma" })).toBeInViewport();
  await expect(page.locator(".ask")).toBeInViewport({ ratio: 0.9 });
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in a ${colorScheme} lesson`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await open(page, "lesson=soft-margin");
    await card(page).getByText("Hint").click();
    await expectAccessible(page);
    await SOLUTIONS["soft-margin"][1][0](page);
    await expect(solved(page)).toBeVisible();
    await expectAccessible(page);
    await open(page, "lesson=soft-margin&step=5");
    await button(page, "Copy my answers").click();
    await expectAccessible(page);
    await open(page, "lesson=cats&step=5");
    await predict(page, source("cats").steps[4]);
    await expect(page.locator(".fits mark").first()).toBeVisible();
    await lessonsMenu(page);
    await expectAccessible(page);
  });
}
