import { pathToFileURL } from "node:url";
import {
  button,
  clickAt,
  expect,
  open,
  openHost,
  SCRIPT,
  sandboxed,
  sceneOf,
  setScene,
  settled,
  test,
} from "./support.ts";

const card = (page) => page.getByRole("region", { name: "Lesson", exact: true });
const HOMEWORK = { title: "Dear errors", scene: { dataset: "blobs", controls: ["cost"] } };

test("locked parameters stay with another data set", async ({ page }) => {
  await open(page, "dataset=moons&gamma=3&cost=7&locked=kernel,gamma,cost,type");
  await page.locator("summary", { hasText: "Data" }).click();
  await expect(button(page, "Motorcycle")).toHaveCount(0);
  await button(page, "Iris").click();
  expect(await sceneOf(page)).toMatchObject({ dataset: "iris", options: { gamma: 3, cost: 7 } });
});

test("a message with a mistyped lesson gets an error, and changes nothing", async ({ page }) => {
  await openHost(page, sandboxed("dataset=cats&locked=points"));
  await settled(page.frames()[1]);
  const replies = await page.evaluate(async () => {
    const seen = [];
    const last = new Promise((done) =>
      addEventListener("message", ({ data }) => {
        if (data.type === "svm-error" || data.type === "svm-scene") seen.push(data);
        if (data.type === "svm-scene") done();
      }),
    );
    frames[0].postMessage({ type: "svm-set-scene", scene: { lesson: "margn" } }, "*");
    frames[0].postMessage({ type: "svm-get-scene" }, "*");
    await last;
    return seen;
  });
  expect(replies).toMatchObject([
    { type: "svm-error", detail: { message: expect.stringContaining("margn") } },
    { scene: { dataset: "cats", locked: ["points"] } },
  ]);
});

test("a scene keeps the host's policy unless it names its own, and leaves nothing to undo", async ({
  page,
}) => {
  const attributes = 'controls="points,gamma" locked="gamma" theme="dark"';
  const script = '<script>document.querySelector("svm-playground").scene = { dataset: "xor" };</script>';
  await openHost(page, `${SCRIPT}<svm-playground ${attributes}></svm-playground>${script}`);
  await settled(page);
  const policy = { controls: ["points", "gamma"], locked: ["gamma"], theme: "dark" };
  expect(await sceneOf(page)).toMatchObject({ dataset: "xor", ...policy });
  await setScene(page, { dataset: "cats" });
  expect(await sceneOf(page)).toMatchObject({ dataset: "cats", ...policy });
  await expect(button(page, "Undo")).toBeDisabled();
  await setScene(page, { dataset: "cats", controls: null, locked: [] });
  await expect(page.locator("summary", { hasText: "Data" })).toBeVisible();
});

test("a scene read during a lesson sets back to the same screen in another tab", async ({ page }) => {
  await open(page, "dataset=xor&size=10");
  await clickAt(page, 0.9, 0.05);
  const { points } = await sceneOf(page);
  const step = { title: "Insist", text: "Raise C.", ask: "Make it 50.", check: { cost: { min: 50 } } };
  await page.locator("svm-playground").evaluate(
    async (element, lesson) => {
      element.dispatchEvent(
        new CustomEvent("svm-lesson-file", { detail: JSON.stringify(lesson), cancelable: true }),
      );
    },
    { ...HOMEWORK, steps: [step] },
  );
  await expect(card(page)).toContainText("Insist");
  for (const cost of ["50", "2"]) {
    await page.getByRole("spinbutton", { name: "cost value" }).fill(cost);
    await page.keyboard.press("Enter");
    await expect(card(page)).toContainText("Solved");
  }
  await settled(page);
  const scene = await sceneOf(page);
  expect(page.url()).not.toContain("answers");

  const other = await page.context().newPage();
  await open(other);
  await other.evaluate(() => addEventListener("svm-task", () => (window.told = true)));
  await setScene(other, JSON.parse(JSON.stringify(scene)));
  await expect(card(other)).toContainText("Solved");
  expect((await sceneOf(other)).options.cost).toBe(2);
  await button(other, "Leave the lesson").click();
  expect((await sceneOf(other)).points).toEqual(points);
  expect(await other.evaluate(() => window.told)).toBeUndefined();
});

test("keys added to a downloaded file's address go over its scene", async ({ page }, info) => {
  await open(page, "dataset=cats&gamma=10");
  await button(page, "Share").click();
  const download = page.waitForEvent("download");
  await button(page, /^Download this playground/).click();
  const file = info.outputPath("cats.html");
  await (await download).saveAs(file);
  await page.goto(`${pathToFileURL(file)}#present=1`);
  await settled(page);
  expect(await sceneOf(page)).toMatchObject({ dataset: "cats", present: true, options: { gamma: 10 } });
});
