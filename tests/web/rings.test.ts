import { contours } from "d3-contour";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ringsOf } from "../../web/src/engine/rings.ts";

const pairs = (ring) => Array.from({ length: ring.length / 2 }, (_, at) => [ring[2 * at], ring[2 * at + 1]]);

/** Every segment, whichever way it runs and wherever its ring starts. */
const segments = (rings) =>
  rings
    .flatMap((ring) => {
      const ends = ring.map((point) => point.map((value) => value.toFixed(6)).join());
      return ends.slice(1).map((end, before) => [ends[before], end].sort().join(" "));
    })
    .sort();

const grid = fc
  .tuple(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 9 }))
  .chain(([width, height]) => {
    const size = { minLength: width * height, maxLength: width * height };
    return fc.tuple(fc.float32Array({ ...size, min: -4, max: 4, noNaN: true }), fc.constant([width, height]));
  });

test("the rings of any grid are the ones that d3-contour finds", () => {
  fc.assert(
    fc.property(grid, fc.constantFrom(-1.5, 0.5), ([rough, [width, height]], level) => {
      const values = rough.map(Math.round);
      const expected = contours().size([width, height]).contour(values, level).coordinates.flat();
      expect(segments(ringsOf(values, width, height, level).map(pairs))).toEqual(segments(expected));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a field that overflows still gives finite lines", () => {
  const rings = ringsOf(Float32Array.of(-Infinity, Infinity, Number.NaN, 1, -Infinity, 0), 3, 2, 0);
  expect(rings).toHaveLength(3);
  expect(rings.flatMap((ring) => [...ring]).every(Number.isFinite)).toBe(true);
});
