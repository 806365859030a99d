import { expect, test } from "vitest";
import { Draft } from "../../web/src/state/draft.ts";

const PLOT = { width: 1000, height: 500 };

/** The pixels of each of 60 drafts, where painting takes `time(pixels, frame)`. */
function gesture(time, draft = new Draft()) {
  return Array.from({ length: 60 }, (_, frame) => {
    const pixels = Math.round(draft.density(PLOT) ** 2 * PLOT.width * PLOT.height);
    draft.took(time(pixels, frame));
    return pixels;
  });
}

test("a quick model keeps the finest draft, even through a slow frame now and then", () => {
  expect(new Set(gesture((_, frame) => (frame % 7 ? 1 : 50)))).toEqual(new Set([40_000]));
});

test.each([4, 9, 30, 1000])("a draft that takes %i ms gets coarser, and then stays as it is", (time) => {
  const sizes = gesture((pixels) => (time * pixels) / 40_000);
  expect(sizes).toEqual(sizes.toSorted((a, b) => b - a));
  expect(sizes.at(-1)).toBeLessThan(40_000);
  expect(sizes.at(-1)).toBeGreaterThan(6000);
});

test("the draft is fine again once painting is quick", () => {
  const draft = new Draft();
  gesture(() => 100, draft);
  expect(gesture(() => 0.5, draft).at(-1)).toBe(40_000);
});

test("a model that is far too slow gets the coarsest draft after two frames", () => {
  const sizes = gesture((pixels) => pixels / 100);
  expect(sizes.slice(0, 2)).toEqual([40_000, 40_000]);
  expect(new Set(sizes.slice(2)).size).toBe(1);
  expect(sizes[2]).toBeLessThan(6500);
});
