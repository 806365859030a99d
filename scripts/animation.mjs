// Films the boundary following a drag, as the animated PNG at the top of the README.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import UPNG from "upng-js";
import { findProgram, root } from "./shell.mjs";

const LINK = "dataset=moons&size=50&noise=0.2&gamma=3&cost=100&controls=points";
/** The point nearest the first place is dragged to the second, in the data's units. */
const [FROM, TO] = [
  [-0.28, 0.04],
  [-0.95, -0.42],
];
const FRAMES = 10;
const COLOURS = 40;
/** In milliseconds. */
const [STEP, REST] = [110, 700];
const POINTER = `<svg id="pointer" width="20" height="26" style="position: fixed; pointer-events: none">
  <path d="M2 2v19l5-4.5 3.5 7.5 3-1.5-3.3-7.2h6.5z" stroke="white" stroke-width="1.5" /></svg>`;

const browser = await chromium.launch({ executablePath: findProgram("chromium") });
try {
  const page = await browser.newPage({ viewport: { width: 760, height: 560 } });
  await page.goto(`${pathToFileURL(join(root, "dist/index.html"))}#${LINK}`);
  const plot = page.locator('[part="plot"]');
  const settled = async () => {
    // The page takes a frame or two to notice a move, and to paint its result.
    await page.waitForTimeout(150);
    await page.locator('.plot[data-settled="true"]').waitFor();
    await page.waitForTimeout(50);
  };
  await settled();

  const box = await plot.boundingBox();
  const { points, window } = await page
    .locator("svm-playground")
    .evaluate(({ scene, store }) => ({ points: scene.points, window: store.frame.value.window }));
  const distance = ([x, y]) => Math.hypot(x - FROM[0], y - FROM[1]);
  const [start] = points.toSorted((a, b) => distance(a) - distance(b));
  // A screenshot leaves out the real pointer.
  await page.evaluate((arrow) => document.body.insertAdjacentHTML("beforeend", arrow), POINTER);
  const moveTo = async (share) => {
    const [x, y] = TO.map((end, axis) => start[axis] + share * (end - start[axis]));
    const along = (value, [low, high]) => (value - low) / (high - low);
    const at = [box.x + box.width * along(x, window.x), box.y + box.height * (1 - along(y, window.y))];
    await page
      .locator("#pointer")
      .evaluate(({ style }, [left, top]) => (style.inset = `${top}px auto auto ${left}px`), at);
    await page.mouse.move(...at);
  };

  await moveTo(0);
  await page.mouse.down();
  const shots = [];
  for (let frame = 0; frame < FRAMES; frame++) {
    await moveTo(frame / (FRAMES - 1));
    await settled();
    shots.push(UPNG.decode(await plot.screenshot()));
  }

  const there = shots.map((shot) => UPNG.toRGBA8(shot)[0]);
  const frames = [...there, ...there.slice(1, -1).reverse()];
  const delays = frames.map((_, frame) => (frame % (FRAMES - 1) ? STEP : REST));
  const film = UPNG.encode(frames, shots[0].width, shots[0].height, COLOURS, delays);
  writeFileSync(join(root, "docs/images/drag.png"), new Uint8Array(film));
} finally {
  await browser.close();
}
