// Retakes the pictures in docs/images/ from the built page. With pngquant installed, they take a third of the room.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { findProgram, root, run } from "./shell.mjs";

/** Each picture's link, and something that is on the page once its numbers have come. */
const PICTURES = {
  playground: ["dataset=spirals&size=160&noise=0.15&gamma=4&cost=100", ".readout"],
  dual: ["dataset=circles&size=6&noise=0.4&kernel=quadratic&cost=Infinity&view=dual", ".matrix"],
  surface: ["dataset=xor&size=60&gamma=10&cost=10&view=surface", ".relief"],
  lesson: ["lesson=kernel-trick", ".relief"],
};

/** A time would describe only the machine that took the picture. */
const STYLE = ".readout > .help:last-child { display: none }";

const address = pathToFileURL(join(root, "dist/index.html"));
const browser = await chromium.launch({ executablePath: findProgram("chromium") });
try {
  for (const [name, [link, ready]] of Object.entries(PICTURES)) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    await page.goto(`${address}#${link}`);
    for (const selector of [ready, '.plot[data-settled="true"]']) await page.locator(selector).waitFor();
    // A view's canvases are painted a few frames after they are laid out.
    await page.waitForTimeout(1000);
    const path = join(root, `docs/images/${name}.png`);
    await page.screenshot({ path, style: STYLE });
    if (findProgram("pngquant")) run("pngquant", ["--force", "--strip", "--output", path, path]);
    await page.close();
  }
} finally {
  await browser.close();
}
