import {
  CATS_TABLE,
  confusionCells,
  expect,
  open,
  openHost,
  plot,
  SCRIPT,
  sandboxed,
  settled,
  test,
} from "./support.ts";

const LISTEN = "<script>heard = []; onmessage = ({ data }) => heard.push(data)</script>";

const heard = (page) => page.evaluate(() => window.heard);
const lastOf = async (page, type) => (await heard(page)).findLast((message) => message.type === type);
const post = (page, message) => page.evaluate((data) => frames[0].postMessage(data, "*"), message);

test("a parent reads and sets the scene, and hears nothing of it until it asks", async ({ page }) => {
  await openHost(page, LISTEN + sandboxed("dataset=cats&gamma=10"));
  const frame = page.frameLocator("iframe");
  await expect(confusionCells(frame)).toHaveText(CATS_TABLE);
  await settled(page.frames()[1]);
  expect((await heard(page)).filter(({ subject }) => !subject)).toEqual([{ type: "svm-ready" }]);

  await post(page, { type: "svm-listen" });
  await expect.poll(() => lastOf(page, "svm-trained")).toMatchObject({ detail: { points: 144 } });
  await post(page, { type: "svm-set-scene", scene: { dataset: "iris" } });
  await expect.poll(() => lastOf(page, "svm-trained")).toMatchObject({ detail: { points: 150 } });
  await post(page, { type: "svm-set-scene", scene: { options: { cost: -1 } } });
  await expect.poll(() => lastOf(page, "svm-error")).toMatchObject({ detail: { code: "invalid-input" } });
  await post(page, { type: "svm-get-scene", id: 7 });
  await expect.poll(() => lastOf(page, "svm-scene")).toMatchObject({ id: 7, scene: { dataset: "iris" } });

  const detail = { lesson: "margin", step: 2, solved: true };
  await frame.locator("svm-playground").evaluate((element, task) => {
    element.dispatchEvent(new CustomEvent("svm-task", { detail: task }));
  }, detail);
  await expect.poll(() => lastOf(page, "svm-task")).toEqual({ type: "svm-task", detail });
});

test("a request sent the moment that the frame is ready gets the link's scene", async ({ page }) => {
  const ask = `<script>addEventListener("message", ({ data, source }) =>
    data.type === "svm-ready" && source.postMessage({ type: "svm-get-scene" }, "*"))</script>`;
  await openHost(page, LISTEN + ask + sandboxed("dataset=iris"));
  await expect.poll(() => lastOf(page, "svm-scene")).toMatchObject({ scene: { dataset: "iris" } });
});

test("a message from any window but the parent is ignored", async ({ page }) => {
  await openHost(page, LISTEN + sandboxed("dataset=cats"));
  await settled(page.frames()[1]);
  await page.frames()[1].evaluate(async () => {
    postMessage({ type: "svm-set-scene", scene: { dataset: "iris" } }, "*");
    await new Promise((done) => addEventListener("message", done));
  });
  await post(page, { type: "svm-get-scene" });
  await expect.poll(() => lastOf(page, "svm-scene")).toMatchObject({ scene: { dataset: "cats" } });
});

test("a frame that is too short asks for the height at which it needs no scrolling", async ({ page }) => {
  const canvas = `<script>onmessage = ({ data }) => {
    if (data.subject === "lti.frameResize") document.querySelector("iframe").height = data.height }</script>`;
  await openHost(page, canvas + sandboxed("", 'width="400" height="150"'));
  await expect(page.locator("iframe")).not.toHaveAttribute("height", "150");
  const root = page.frameLocator("iframe").locator("html");
  await expect.poll(() => root.evaluate(({ scrollHeight }) => scrollHeight - innerHeight)).toBe(0);
});

test("present=1 enlarges the text and the plot, where a click still lands true", async ({ page }) => {
  await open(page, "present=1");
  await expect(page.locator(".app")).toHaveCSS("font-size", "19px");
  const { width, height } = await plot(page).boundingBox();
  expect(await plot(page).evaluate((surface) => surface.offsetWidth)).toBeCloseTo(width / 1.5, -0.5);
  await plot(page).click({ position: { x: width / 2, y: height / 2 } });
  const { points } = await page.locator("svm-playground").evaluate(({ scene }) => scene);
  expect(points[80]).toEqual([expect.closeTo(0, 1), expect.closeTo(0, 1), "A"]);
});

const KEYS = "<script>keys = []; onkeydown = ({ key }) => keys.push(key)</script>";

for (const [kind, embed] of [
  ["an element", `${SCRIPT}<svm-playground present></svm-playground>`],
  ["a frame", sandboxed("present=1")],
]) {
  test(`after a presenter's click in ${kind}, the clicker's keys go to the slides`, async ({ page }) => {
    await openHost(page, KEYS + embed);
    const inside = page.frames().at(-1);
    await settled(inside);
    await inside.getByRole("slider", { name: "gamma" }).click();
    const gamma = await inside.getByLabel("gamma value").inputValue();
    await expect.poll(() => page.evaluate(() => document.activeElement.tagName)).toBe("BODY");
    for (const key of ["PageDown", "ArrowRight"]) await page.keyboard.press(key);
    await expect.poll(() => page.evaluate(() => window.keys)).toEqual(["PageDown", "ArrowRight"]);
    await expect(inside.getByLabel("gamma value")).toHaveValue(gamma);
  });
}

test("a key that moves a slider does not reach the slides", async ({ page }) => {
  await openHost(page, `${KEYS}${SCRIPT}<svm-playground gamma="1"></svm-playground>`);
  await page.getByRole("slider", { name: "gamma" }).press("ArrowRight");
  await expect(page.getByLabel("gamma value")).toHaveValue("1.2");
  expect(await page.evaluate(() => window.keys)).toEqual([]);
});
