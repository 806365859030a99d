import { expect, test } from "@playwright/test";
import { CATS_TABLE, DIST } from "../support.ts";
import { BROWSERS } from "./drivers.ts";

const PAGE = new URL("index.html", DIST);

/** Runs in the page: what a visitor sees, and where the things to click are. */
function look() {
  const root = document.querySelector("svm-playground")?.shadowRoot;
  const box = (selector) => root?.querySelector(selector)?.getBoundingClientRect().toJSON();
  const canvas = root?.querySelector('[data-settled="true"] canvas');
  const tint = (share) => {
    const [red, , blue] = canvas
      .getContext("2d")
      .getImageData(canvas.width * share, canvas.height * 0.6, 1, 1).data;
    return blue > red ? "blue" : "orange";
  };
  return {
    table: [...(root?.querySelectorAll(".confusion td") ?? [])].map((cell) => cell.textContent),
    tints: canvas ? [tint(0.3), tint(0.7)] : [],
    plot: box('[part="plot"]'),
    clear: box('[aria-label="Clear"]'),
    second: box('[aria-label="Class B"]'),
  };
}

for (const [name, start] of Object.entries(BROWSERS)) {
  test(`${name} opens the file, draws, trains, and shows the cats' table`, async () => {
    test.skip(!start && !process.env.CI, `${name} is not installed.`);
    test.setTimeout(180_000);
    const browser = await start();
    const seen = (expected) =>
      expect.poll(() => browser.evaluate(look), { timeout: 30_000 }).toMatchObject(expected);
    const click = async (part, across = 0.5, down = 0.5) => {
      const { x, y, width, height } = (await browser.evaluate(look))[part];
      await browser.click(x + across * width, y + down * height);
    };
    try {
      await browser.goto(String(PAGE));
      await seen({ table: ["40", "0", "0", "40"] });
      await click("clear");
      await seen({ table: [] });
      await click("plot", 0.3, 0.6);
      await click("second");
      await click("plot", 0.7, 0.6);
      await seen({ table: ["1", "0", "0", "1"], tints: ["blue", "orange"] });
      await browser.type("n2n1");
      await seen({ table: ["1", "0", "0", "1"], tints: ["orange", "blue"] });

      await browser.goto(`${PAGE}?again#dataset=cats&kernel=radial&gamma=10&cost=1`);
      await seen({ table: CATS_TABLE });
    } finally {
      await browser.close();
    }
  });
}
