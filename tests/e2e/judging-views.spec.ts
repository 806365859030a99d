import { button, confusionCells, drag, expect, open, plot, sceneOf, setScene, test } from "./support.ts";
import { figures, GROUPS, numberIn, numbersIn, view } from "./view-support.ts";

const legend = (page) => page.getByRole("list", { name: "Legend" });

/** Records what a job answers from now on, on whichever worker it runs. */
const recordAnswers = (page, job) =>
  page.locator("svm-playground").evaluate(({ store }, wanted) => {
    const engine = store.engine.value;
    window.answers = [];
    for (const lane of ["run", "aside"]) {
      const ask = engine[lane].bind(engine);
      engine[lane] = async (name, ...rest) => {
        const answer = await ask(name, ...rest);
        if (name === wanted) window.answers.push(answer.lines.flatMap((line) => [...line]));
        return answer;
      };
    }
  }, job);
const lastAnswer = (page) => page.evaluate(() => window.answers.at(-1));

test("a newcomer meets three questions, and any view can fill the screen", async ({ page }) => {
  await open(page);
  await expect(page.getByRole("group", { name: "Views" }).getByRole("button")).toHaveText(
    Object.keys(GROUPS),
  );
  await setScene(page, { view: "dual" });
  await button(page, "Fill the screen").click();
  await expect(plot(page)).toBeHidden();
  expect((await view(page).boundingBox()).width).toBeGreaterThan(0.95 * page.viewportSize().width);
  await expect(button(page, "Leave the full screen")).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(plot(page)).toBeVisible();
});

test("loss splits the objective as by hand, and a safe point moves only the logistic boundary", async ({
  page,
}) => {
  await open(page);
  await recordAnswers(page, "logisticBoundary");
  // Both inner points are at the bound, so w = (1, 0), and each has a slack of ½.
  const points = [
    [-0.5, 0, "A"],
    [0.5, 0, "B"],
    [-1.6, 0.5, "A"],
    [1.6, -0.5, "B"],
  ];
  await setScene(page, {
    points,
    options: { kernel: "linear", cost: 1 },
    view: "loss",
    viewport: { x: [-3, 3], y: [-3, 3] },
  });
  await expect(figures(page)).toHaveText(["0.5", "1", "1.5"]);
  await expect(legend(page)).toContainText("logistic regression");
  const before = await lastAnswer(page);
  await drag(page, [1.6, -0.5], [1.6, 2]);
  await expect.poll(() => lastAnswer(page)).not.toEqual(before);
  await expect(figures(page)).toHaveText(["0.5", "1", "1.5"]);
});

test("test agrees with the readout, and its threshold moves the table and the contour", async ({ page }) => {
  await open(page, "dataset=cats&cross=10&view=test");
  const accuracy = page.locator(".scores dd").last();
  await expect(accuracy).toContainText("%");
  await expect(figures(page)).toHaveCount(2);
  expect((await numbersIn(figures(page)))[1]).toBeCloseTo(100 - numberIn(await accuracy.textContent()), 5);
  const cells = () => numbersIn(confusionCells(view(page)));
  const before = await cells();
  expect([before[0] + before[2], before[1] + before[3]]).toEqual([47, 97]);

  await recordAnswers(page, "thresholdLine");
  const { x, y, width } = await view(page).locator(".sweepable").boundingBox();
  await page.mouse.move(x + width / 2, y + 40);
  await page.mouse.down();
  await page.mouse.move(x + 0.7 * width, y + 40, { steps: 3 });
  await page.mouse.up();
  await expect.poll(async () => (await cells())[0]).toBeGreaterThan(before[0]);
  await expect(legend(page)).toContainText("threshold");
  const line = await lastAnswer(page);
  await page.getByRole("slider", { name: "Threshold" }).press("ArrowLeft");
  await expect.poll(() => lastAnswer(page)).not.toEqual(line);
});

test("generated data is tested on a fresh sample, beside the Bayes rule", async ({ page }) => {
  await open(page, "dataset=mixture&gamma=300&cost=1000&view=test");
  await expect(figures(page)).toHaveCount(3);
  const [training, fresh, bayes] = await numbersIn(figures(page));
  expect(training).toBe(0);
  expect(fresh).toBeGreaterThan(bayes + 5);
  await expect(legend(page)).toContainText("Bayes boundary");
  await button(page, "Cross-validated").click();
  await expect(figures(page)).toHaveCount(2);
  await expect(legend(page)).not.toContainText("Bayes boundary");
});

test("tune gives the readout's figure, and takes a grid of one's own", async ({ page }) => {
  await open(page, "dataset=moons&size=14&noise=0.8&cross=10&view=tune");
  await expect(view(page)).toContainText("Best: 7.1% ±");
  await view(page).locator(".best").click();
  await expect(page.locator(".scores dd").last()).toHaveText("92.9%");

  await page.getByLabel("Kernel", { exact: true }).selectOption("Polynomial");
  await page.getByText("Choose the values to try").click();
  for (const [axis, values] of [
    ["C", "2^(0:2)"],
    ["γ", "0.5 2"],
    ["degree", "2:3"],
  ]) {
    await page.getByLabel(`Values of ${axis}`).fill(values);
    await page.keyboard.press("Enter");
  }
  await expect(view(page).locator(".map button")).toHaveCount(12);
  await page.getByRole("button", { name: /^C = 4, γ = 0.5, degree = 2: \d/ }).click();
  expect((await sceneOf(page)).options).toMatchObject({ cost: 4, gamma: 0.5, degree: 2 });
  await page.getByLabel("Values of C").fill("1, -3");
  await page.keyboard.press("Enter");
  await expect(view(page).getByRole("alert")).toContainText("“-3”");
});

test("inspect gives a scaled table's line in the axes' units", async ({ page }) => {
  await open(page);
  const points = [
    [100, 1, "no"],
    [100, 3, "no"],
    [300, 1, "yes"],
    [300, 3, "yes"],
  ];
  await setScene(page, {
    columns: ["mass", "age", "sold"],
    points,
    options: { kernel: "linear", cost: "Infinity" },
    view: "inspect",
  });
  const own = page.getByRole("table", { name: "The weights" }).locator("tbody td:first-of-type");
  await expect(own).toHaveCount(4);
  const [mass, age, bias] = await numbersIn(own);
  expect([100 * mass, age, bias].map((value) => Math.round(100 * value) / 100 + 0)).toEqual([1, 0, -2]);
});

test("inspect says that a point with α = 0 is on the margin, and when α is not unique", async ({ page }) => {
  await open(page);
  const scene = (...more) => ({
    points: [[0, 0, "A"], [2, 0, "B"], [2, 1, "B"], ...more],
    options: { kernel: "linear", cost: "Infinity" },
    view: "inspect",
  });
  await setScene(page, scene());
  await page.getByLabel("Row to inspect").fill("3");
  await page.keyboard.press("Enter");
  await expect(view(page).locator('[aria-current="true"]')).toContainText("On the margin");
  await expect(view(page)).not.toContainText("not unique");
  await setScene(page, scene([2, -1, "B"]));
  await expect(view(page)).toContainText("α is not unique");
});

test("shading by probability draws and explains p = ½, and compare lists only margins of one kernel", async ({
  page,
}) => {
  await open(page, "dataset=imbalance&probability=true&cost=0.1");
  await expect(legend(page)).toContainText("p = ½");
  await expect(page.getByRole("region", { name: "Result" })).toContainText("how common each class is");
  expect(
    await page.locator("svm-playground").evaluate(({ store }) => store.training.picture.value.margins.length),
  ).toBe(1);
  await setScene(page, { dataset: "moons", view: "compare" });
  await expect(view(page).locator("figure")).toContainText([/shared/, /shared/, /shared/]);
  await expect(view(page)).not.toContainText("margin");
  expect((await view(page).locator(".small-plot").first().boundingBox()).width).toBeGreaterThan(240);
  await button(page, "Pin").click();
  await expect(view(page).locator("figure")).toContainText([/margin/, /margin/]);
});
