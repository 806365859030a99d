import { writeFile } from "node:fs/promises";
import { button, expect, open, sceneOf, setScene, settled, test } from "./support.ts";

/** Of a thumbnail's 19,200 values. Two solutions within the tolerance can differ by a ring on a point. */
const MOST_DIFFERENCES = 115;

/** The regions and the points, without highlights, shrunk to 80 by 60 pixels. */
const thumbnail = (page) =>
  page.locator("svm-playground").evaluate(async ({ store, shadowRoot }) => {
    store.selected.value = store.pointer.value = undefined;
    store.keyboard.value = false;
    await new Promise(requestAnimationFrame);
    const context = new OffscreenCanvas(80, 60).getContext("2d");
    context.imageSmoothingQuality = "high";
    context.drawImage(shadowRoot.querySelector(".plot canvas"), 0, 0, 80, 60);
    return [...context.getImageData(0, 0, 80, 60).data];
  });

/** Lets the layout change, the plot measure itself, and its picture follow. */
async function atRest(page) {
  await page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });
  await settled(page);
}

/** Ends whatever is no part of the work, and says on screen that it changes the picture. */
async function tidy(page) {
  await page.locator("svm-playground").evaluate(({ store }) => {
    store.leave();
    store.look({ view: undefined });
    store.history.end();
    // Either would take the place of a notice.
    store.selected.value = store.alert.value = undefined;
  });
  const switchedOff = page.locator('.legend [aria-pressed="false"]');
  const undoing = button(page, /^(Train again|Go back to it)$/).or(switchedOff);
  await atRest(page);
  while (await undoing.count()) {
    await undoing.first().dispatchEvent("click");
    await atRest(page);
  }
}

/** Compares the plot with that of a new page, which has seen only the final scene. */
export async function expectTruePicture(page) {
  await tidy(page);
  const { lesson, step, answers, view, ...scene } = await sceneOf(page);
  const { width, height } = await page.locator(".plot").boundingBox();
  const fresh = await page.context().newPage();
  await open(fresh);
  await fresh
    .locator(".plot")
    .evaluate((box, size) => (box.style.cssText = size), `width: ${width}px; height: ${height}px`);
  await atRest(fresh);
  await setScene(fresh, scene);
  expect((await sceneOf(fresh)).points).toEqual(scene.points);
  const difference = async () => {
    const [shown, expected] = [await thumbnail(page), await thumbnail(fresh)];
    return shown.filter((value, index) => Math.abs(value - expected[index]) > 24).length;
  };
  try {
    const message = "The plot differs from a new page's. Both pictures and the scene are attached.";
    await expect.poll(difference, { message }).toBeLessThan(MOST_DIFFERENCES);
  } catch (error) {
    const info = test.info();
    await writeFile(info.outputPath("scene.json"), JSON.stringify(scene));
    await page.screenshot({ path: info.outputPath("shown.png") });
    await fresh.screenshot({ path: info.outputPath("expected.png") });
    for (const name of ["scene.json", "shown.png", "expected.png"])
      await info.attach(name, { path: info.outputPath(name) });
    throw error;
  }
  await fresh.close();
}
