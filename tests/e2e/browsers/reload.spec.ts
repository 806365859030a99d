import { expect, test } from "@playwright/test";
import { DIST } from "../support.ts";
import { BROWSERS } from "./drivers.ts";

/** Runs in the page. It reloads in the very task that sets the table, which is the earliest that a visitor could. */
function setTableAndReload() {
  const points = Array.from({ length: 100_000 }, (_, row) => [
    ...Array.from({ length: 16 }, (_, column) => (row % 2) * 9 + ((row * (column + 7)) % 1009) / 1009),
    row % 2 ? "odd" : "even",
  ]);
  window.stale = true;
  document.querySelector("svm-playground").scene = { points, options: { kernel: "linear" } };
  location.reload();
}

function editAndReload() {
  const { shadowRoot } = document.querySelector("svm-playground");
  const plot = shadowRoot.querySelector('[part="plot"]');
  window.stale = true;
  for (const key of ["n", "Delete"]) {
    for (const type of ["keydown", "keyup"])
      plot.dispatchEvent(new KeyboardEvent(type, { key, bubbles: true }));
  }
  location.reload();
}

function look() {
  const { store } = document.querySelector("svm-playground");
  if (window.stale || !store.frame.value || store.loading.value) return null;
  const { points } = store.scene.value;
  return store.alert.value ?? [points.length, points[99_999]?.slice(-2) ?? null];
}

for (const [name, start] of Object.entries(BROWSERS)) {
  test(`${name} keeps 100,000 rows, and then an edit to them, across an instant reload`, async () => {
    test.skip(!start && !process.env.CI, `${name} is not installed.`);
    test.setTimeout(240_000);
    const browser = await start();
    const seen = async () => {
      await expect.poll(() => browser.evaluate(look).catch(() => null), { timeout: 60_000 }).not.toBeNull();
      return browser.evaluate(look);
    };
    const lastCells = [9 + ((99_999 * 22) % 1009) / 1009, "odd"];
    try {
      await browser.goto(String(new URL("index.html", DIST)));
      expect(await seen()).toEqual([80, null]);
      await browser.evaluate(setTableAndReload);
      expect(await seen()).toEqual([100_000, lastCells]);
      await browser.evaluate(editAndReload);
      expect(await seen()).toEqual([99_999, null]);
    } finally {
      await browser.close();
    }
  });
}
