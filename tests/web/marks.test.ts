import { expect, test } from "vitest";
import { glyphsOf } from "../../web/src/scene/marks.ts";

test("of the counts of coincident points that would touch, only the largest shows", () => {
  // One unit is one pixel.
  const frame = { width: 100, height: 100, window: { x: [0, 100], y: [0, 100] } };
  const x = [10, 10, 15, 15, 15, 60, 60];
  const marks = { x, y: x.map(() => 50), group: x.map(() => 0), flags: x.map(() => 0) };
  expect(glyphsOf(frame, marks, [...x.keys()], 3).map(({ count }) => count)).toEqual([undefined, 3, 2]);
});
