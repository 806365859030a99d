import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import { placeAt } from "../../web/src/scene/frame.ts";

export { expect };

export const DIST = new URL("../../dist/", import.meta.url);

/** Fails any test during which the page throws, and records the element's events in `window.events`. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    await page.addInitScript(() => {
      window.events = [];
      for (const type of ["svm-trained", "svm-error"]) {
        addEventListener(type, ({ detail }) => window.events.push({ type, ...detail }));
      }
    });
    await use(page);
    expect(errors).toEqual([]);
  },
});

export const plot = (page: Page) => page.locator('[part="plot"]');
export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });

/** Waits until the final picture of the present scene has been painted. */
export async function settled(page: Page) {
  await expect(page.locator('.plot[data-settled="true"]').first()).toBeVisible();
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(done)));
}

export async function open(page: Page, fragment = "") {
  await page.goto(`${new URL("index.html", DIST)}#${fragment}`);
  await settled(page);
}

export const sceneOf = (page: Page) => page.locator("svm-playground").evaluate((element) => element.scene);
export const lastEvent = (page: Page) => page.evaluate(() => window.events.at(-1));

export async function setScene(page: Page, scene: unknown) {
  await page.locator("svm-playground").evaluate((element, value) => {
    element.scene = value;
  }, scene);
  await settled(page);
}

/** Where a place in the data's units is in the window. */
export async function pixelOf(page: Page, x: number, y: number): Promise<[number, number]> {
  const box = await plot(page).boundingBox();
  const frame = await page.locator("svm-playground").evaluate((element) => element.store.frame.value);
  const [[left, top], [right, bottom]] = [placeAt(frame, 0, 0), placeAt(frame, frame.width, frame.height)];
  return [
    box.x + (box.width * (x - left)) / (right - left),
    box.y + (box.height * (y - top)) / (bottom - top),
  ];
}

export async function clickAt(page: Page, x: number, y: number) {
  await page.mouse.click(...(await pixelOf(page, x, y)));
  await settled(page);
}

/** Presses at one place and moves to another. It leaves the button down. */
export async function pressAndMove(page: Page, from: [number, number], to: [number, number]) {
  await page.mouse.move(...(await pixelOf(page, ...from)));
  await page.mouse.down();
  await page.mouse.move(...(await pixelOf(page, ...to)), { steps: 8 });
}

export async function drag(page: Page, from: [number, number], to: [number, number]) {
  await pressAndMove(page, from, to);
  await page.mouse.up();
  await settled(page);
}

/** The plot's colour at a place: the first class's is blue, and the second's orange. */
export async function tintAt(page: Page, x: number, y: number) {
  const [red, , blue] = await plot(page).evaluate(
    (surface, [clientX, clientY]) => {
      const canvas = surface.querySelector("canvas");
      const { left, top, width } = canvas.getBoundingClientRect();
      const [column, row] = [clientX - left, clientY - top].map((offset) => (offset * canvas.width) / width);
      return [...canvas.getContext("2d").getImageData(column, row, 1, 1).data];
    },
    await pixelOf(page, x, y),
  );
  if (red === 255 && blue === 255) return "none";
  return blue > red ? "blue" : "orange";
}

/** The confusion table's cells, row after row. */
export const confusionCells = (page: Page) =>
  page.getByRole("table", { name: "Predicted by actual class" }).locator("td");

/** The confusion table that R gives for the cats at gamma = 10, row after row. */
export const CATS_TABLE = ["33", "8", "14", "89"];

/** Where `serve` puts dist/ and the host's page. The browser's requests are answered here, with no network. */
export const SITE = "https://tools.test/ml/week%203/";
export const COURSE = "https://course.test/notes.html";
export const SCRIPT = `<script src="${SITE}svm-playground.js"></script>`;

/** Serves dist/ with `headers`, and `body` as the host's page. Gives a list that fills with the addresses asked for. */
export async function serve(page: Page, body = "", headers = {}) {
  const requests: string[] = [];
  await page.context().route(/^http/, (route) => {
    const address = route.request().url();
    requests.push(address);
    const head = '<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">';
    if (address === COURSE) return route.fulfill({ contentType: "text/html", body: head + body });
    if (!address.startsWith(SITE)) return route.abort();
    return route.fulfill({
      body: readFileSync(new URL(address.slice(SITE.length), DIST)),
      contentType: address.endsWith(".js") ? "text/javascript" : "text/html",
      headers: { "access-control-allow-origin": "*", ...headers },
    });
  });
  return requests;
}

/** Opens a page of another site that holds `body`. */
export async function openHost(page: Page, body: string, headers = {}) {
  await serve(page, body, headers);
  await page.goto(COURSE);
}

export const sandboxed = (fragment: string, size = 'width="1000" height="640"') =>
  `<iframe sandbox="allow-scripts" ${size} src="${SITE}index.html#${fragment}"></iframe>`;

export async function expectAccessible(page: Page) {
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const { violations } = await new AxeBuilder({ page }).withTags(tags).analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))).toEqual([]);
}
