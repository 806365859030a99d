import fc from "fast-check";
import { expect, test } from "vitest";
import { bandWithin, lineOf, placeOn, valueAt } from "../../web/src/features/views/margin/band.ts";
import { isWithin } from "../../web/src/features/views/parts/grip.ts";

const WINDOW = { x: [0, 100], y: [0, 1] };
const UNIT = [30, 0.2];

test("a drawn line's f is 0 on it and 1 at its edge, and it comes back from that f", () => {
  const place = fc
    .tuple(fc.integer({ min: 1, max: 99 }), fc.integer({ min: 1, max: 99 }))
    .map(([x, y]) => [x, y / 100]);
  fc.assert(
    fc.property(place, place, fc.integer({ min: 1, max: 50 }), (from, to, size) => {
      fc.pre(from.join() !== to.join());
      const band = { ends: [from, to], margin: size / 25, unit: UNIT };
      const line = lineOf(band);
      const again = bandWithin(line, UNIT, WINDOW);
      expect(again.ends.every((end) => isWithin(WINDOW, end))).toBe(true);
      expect(again.margin).toBeCloseTo(band.margin, 9);
      for (const each of [band, again]) {
        expect(valueAt(line, placeOn(each, 0.7))).toBeCloseTo(0, 9);
        expect(valueAt(line, placeOn(each, 0.3, band.margin))).toBeCloseTo(1, 9);
      }
    }),
    { seed: 16 },
  );
});

test("a line that misses the window has no band in it", () => {
  expect(bandWithin({ w: [0, 1], bias: -2 }, UNIT, WINDOW)).toBeUndefined();
});
