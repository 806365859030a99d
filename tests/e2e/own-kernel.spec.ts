import {
  button,
  CATS_TABLE,
  clickAt,
  confusionCells,
  expect,
  expectAccessible,
  lastEvent,
  open,
  pixelOf,
  SITE,
  sceneOf,
  serve,
  setScene,
  settled,
  test,
  tintAt,
} from "./support.ts";

const box = (page, name = "Kernel formula") => page.getByRole("textbox", { name, exact: true });
const choose = (page, name, label) =>
  page.getByRole("combobox", { name, exact: true }).selectOption({ label });
const optionsOf = async (page) => (await sceneOf(page)).options;

/** From Hsuan-Tien Lin's course. */
const SEVEN = [
  [1, 0, -1],
  [0, 1, -1],
  [0, -1, -1],
  [-1, 0, 1],
  [0, 2, 1],
  [0, -2, 1],
  [-2, 0, 1],
];
const HARD = { kernel: "linear", cost: "Infinity" };

test("a typed kernel replaces the model only once it is complete", async ({ page }) => {
  await open(page, "dataset=circles&gamma=2");
  await choose(page, "Kernel", "Your own");
  await expect(box(page)).toHaveValue("exp(-gamma * sum((u - v)^2))");
  await expect(page.getByText("evidence and no proof")).toBeVisible();
  await settled(page);
  const inside = await tintAt(page, 0.01, 0.01);

  await box(page).fill("(1 + gama * sum(u * v))^2");
  await expect(page.locator(".mistake mark")).toHaveText("gama");
  await expect(page.locator(".notice")).toContainText("last complete formula");
  expect(await tintAt(page, 0.01, 0.01)).toBe(inside);
  await button(page, "Use gamma").click();
  await expect.poll(async () => (await optionsOf(page)).formula).toBe("(1 + gamma * sum(u * v))^2");

  await box(page).fill("u1 * v2");
  await expect(page.locator(".mistake")).toContainText(/must be symmetric.*row \d+, row \d+/);
  await box(page).fill("sum(u * v)");
  await expect(page.getByRole("slider", { name: "gamma" })).toHaveCount(0);
  await expectAccessible(page);
  await expect(page).toHaveURL(/formula=sum/);
  await page.reload();
  await expect(box(page)).toHaveValue("sum(u * v)");
});

test("the seven-point exercises give their equations", async ({ page }) => {
  await open(page);
  await setScene(page, { points: SEVEN, options: HARD });
  await page.getByText("More options").click();
  await page.getByLabel("Transform the points first").check();
  await box(page, "z1").fill("x2^2 - 2*x1 + 3");
  await box(page, "z2").fill("x1^2 - 2*x2 - 3");
  await expect(page.locator(".polynomial")).toHaveText("f = 2z₁ − 9");

  await page.getByLabel("Transform the points first").uncheck();
  await choose(page, "Kernel", "Your own");
  await box(page).fill("(1 + sum(u * v))^2");
  await expect(page.locator(".polynomial")).toHaveText("f = (8x₁² − 16x₁ + 6x₂² − 15)/9");
});

test("z-space shares its selection with the plot", async ({ page }) => {
  await open(page);
  const points = [
    [-0.5, 0.5, "a"],
    [0, 0, "a"],
    [0.5, -0.5, "b"],
  ];
  const selected = () => page.locator("svm-playground").evaluate(({ store }) => store.selected.value);
  for (const transform of [
    ["2 * x1", "x2^3"],
    ["x2", "x1", "x1^3"],
  ]) {
    await setScene(page, { points, options: { ...HARD, transform } });
    const picture = page.getByRole("img", { name: /in z-space/ });
    await page.mouse.click(...(await pixelOf(page, 0.5, -0.5)));
    await expect.poll(selected).toBe(2);
    // The second point is half way between the others in every coordinate.
    await expect(async () => {
      await picture.click();
      expect(await selected()).toBe(1);
    }).toPass();
  }
});

test("the Kernel view writes out a witness, whose sum is negative", async ({ page }) => {
  await open(page, "dataset=moons&size=30&formula=sqrt(sum((u-v)^2))&view=kernel");
  const view = page.getByRole("region", { name: "Kernel" });
  await expect(view.getByRole("status")).toContainText("Not a kernel. 2 of the points");
  const lines = await view.getByRole("table", { name: "The witness" }).locator("tbody tr").allInnerTexts();
  const { points } = await sceneOf(page);
  const [[a, c], [b, d]] = lines.map((line) =>
    line
      .replace("−", "-")
      .match(/-?[\d.]+/g)
      .map(Number),
  );
  const sum =
    2 * c * d * Math.hypot(points[a - 1][0] - points[b - 1][0], points[a - 1][1] - points[b - 1][1]);
  expect(sum).toBeLessThan(0);
  expect(Number((await view.locator(".equation b").innerText()).replace("= −", "-"))).toBeCloseTo(sum, 1);
  await expectAccessible(page);

  await page.getByRole("checkbox", { name: /Hard margin/ }).check();
  await expect(page.locator(".notice")).toContainText("not a kernel");
  await choose(page, "Example", "Laplacian");
  await expect(view.getByRole("status")).toContainText("Passes Mercer’s test on these 30 points");
  await expect(view).toContainText(/runs from 0\.\d+ to (1|0\.9\d+)\./);
});

test("balanced weights come first, and the legend stops saying C", async ({ page }) => {
  await open(page, "dataset=imbalance");
  await expect(page.locator(".legend")).toContainText("at α = C");
  await page.getByText("More options").click();
  await page.getByRole("combobox", { name: "Class weights" }).selectOption({ index: 1 });
  expect((await optionsOf(page)).classWeights).toBe("balanced");
  await expect(page.locator(".legend")).not.toContainText("α = C");
});

test("a formula in a link works under a strict policy, and can be locked", async ({ page }) => {
  const policy = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:";
  await serve(page, "", { "content-security-policy": policy });
  await page.goto(
    `${SITE}index.html#dataset=cats&formula=exp(-10*sum((u-v)^2))&transform=Bwt,Hwt&locked=formula`,
  );
  await expect(confusionCells(page)).toHaveText(CATS_TABLE);
  await expect(box(page)).toBeDisabled();
  await expect(box(page, "z1")).toBeEnabled();
});

test("an empty box for one more coordinate leaves the picture as it is", async ({ page }) => {
  await open(page, "dataset=circles&kernel=linear&transform=x1,x2");
  const picture = () => page.locator(".plot canvas").evaluate((canvas) => canvas.toDataURL());
  const before = await picture();
  await button(page, "Add a coordinate").click();
  await expect(box(page, "z3")).toBeFocused();
  await settled(page);
  expect((await picture()) === before).toBe(true);
  await expect(page.locator(".notice")).toHaveCount(0);

  await box(page, "z1").fill("x1^2");
  await expect.poll(async () => (await optionsOf(page)).transform).toEqual(["x1^2", "x2"]);
  await box(page, "z3").fill("x2^");
  await expect(page.locator(".notice")).toContainText("The transform is unfinished");
  await box(page, "z3").fill("x2^2");
  await expect.poll(async () => (await optionsOf(page)).transform).toEqual(["x1^2", "x2", "x2^2"]);
});

test("a scaling that another task holds does not outlast a change of transform", async ({ page }) => {
  await open(page, "dataset=cats");
  await clickAt(page, 18, 2.2);
  await page.getByText("More options").click();
  await choose(page, "Task", "Fit a curve");
  await page.getByLabel("Transform the points first").check();
  await choose(page, "Task", "Classify");
  await settled(page);
  expect(await lastEvent(page)).toMatchObject({ type: "svm-trained", points: 145 });
});
