import fc from "fast-check";
import { expect, test } from "vitest";
import { parcelOf, problemIn } from "../../web/src/engine/parcel.ts";

test("a problem reaches the worker as it was, and stays whole on the page", () => {
  const labels = [fc.string({ maxLength: 1 }), fc.double({ noNaN: true }), fc.boolean()];
  const targets = fc.oneof(fc.constant(null), ...labels.map((label) => fc.array(label)));
  const travels = fc.property(targets, (y) => {
    const problem = { data: { x: Float64Array.of(1, 2), y, rows: Int32Array.of(3) }, options: { cost: 2 } };
    const before = structuredClone(problem);
    const [parcel, transfer] = parcelOf(problem);
    expect(problemIn(structuredClone(parcel, { transfer }))).toEqual(before);
    expect(problem).toEqual(before);
  });
  fc.assert(travels, { seed: 1 });
});
