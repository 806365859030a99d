import { expect, open, openHost, plot, SCRIPT, SITE, sceneOf, serve, settled, test } from "./support.ts";

/** Runs in the page: notes what each figure shows at the moment that the browser takes it for printing. */
function notePrinted() {
  addEventListener("load", () =>
    addEventListener("afterprint", () => {
      window.printed = [...document.querySelectorAll("svm-playground")].map(({ shadowRoot }) => {
        const canvas = shadowRoot.querySelector(".plot canvas");
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        const tinted = data.filter((red, at) => at % 4 === 0 && Math.abs(red - data[at + 2]) > 8).length;
        return { tinted: tinted > data.length / 8, empty: shadowRoot.textContent.includes("No model yet") };
      });
    }),
  );
}

/** An embed that is off screen gets ready to print a moment after it loads. */
const readyToPrint = (inside) =>
  inside.waitForFunction(
    () => {
      const { engine, problem, frame } = document.querySelector("svm-playground")?.store ?? {};
      const request = { ...frame?.value, axes: [-1, -1] };
      return engine?.value?.atOnce({ problem: problem.value, request }) !== undefined;
    },
    undefined,
    { polling: 100 },
  );

test("the example course page prints all four figures, though it was never scrolled", async ({ page }) => {
  await page.addInitScript(notePrinted);
  await serve(page);
  await page.goto(`${SITE}course.html`);
  await expect(page.locator("svm-playground").last()).toContainText("No model yet");
  await expect.poll(() => page.frames().at(-1).url()).toContain("cats");
  for (const frame of page.frames()) await readyToPrint(frame);
  await page.pdf();
  const printed = await Promise.all(page.frames().map((frame) => frame.evaluate(() => window.printed)));
  expect(printed.flat()).toEqual(Array(4).fill({ tinted: true, empty: false }));
});

test("an embed has its model, or its reason for none, as soon as beforeprint has been handled", async ({
  page,
}) => {
  const embeds = ['dataset="cats" gamma="10"', 'dataset="xor" kernel="linear" cost="Infinity"'].map(
    (keys) => `<svm-playground ${keys}></svm-playground>`,
  );
  await openHost(page, `${SCRIPT}<p style="height: 3000px"></p>${embeds.join("")}`);
  await readyToPrint(page);
  const texts = await page.evaluate(() => {
    dispatchEvent(new Event("beforeprint"));
    return [...document.querySelectorAll("svm-playground")].map(
      ({ shadowRoot }) => shadowRoot.querySelector(".app").textContent,
    );
  });
  expect(texts).toEqual([
    expect.stringMatching(/22\s+of 144/),
    expect.stringContaining("No hard margin exists"),
  ]);
});

test("a presentation grows with its screen, stays sharp, and a click still lands true", async ({ page }) => {
  const sizes = [];
  for (const [width, height] of [
    [1280, 720],
    [1920, 1080],
  ]) {
    await page.setViewportSize({ width, height });
    await open(page, "present=1");
    await expect
      .poll(() => page.locator(".app").boundingBox())
      .toEqual({ x: 0, y: 0, width: expect.closeTo(width, 1), height });
    sizes.push((await page.locator(".figures span").first().boundingBox()).height);
  }
  expect(sizes[1] / sizes[0]).toBeCloseTo(1.5, 1);
  await settled(page);
  const { width, height } = await plot(page).boundingBox();
  await expect
    .poll(() =>
      plot(page)
        .locator("canvas")
        .evaluate((canvas) => canvas.width),
    )
    .toBeCloseTo(width, -1);
  await plot(page).click({ position: { x: width / 2, y: height / 2 } });
  expect((await sceneOf(page)).points[80]).toEqual([expect.closeTo(0, 1), expect.closeTo(0, 1), "A"]);
  expect(
    await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]),
  ).toEqual([1920, 1080]);
});
