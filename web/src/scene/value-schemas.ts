// The shapes of the values that the settings table names.
import * as v from "valibot";
import { LIMITS } from "./scene.ts";

export const number = v.pipe(v.number(), v.finite());
export const positive = v.pipe(number, v.gtValue(0));
export const between = (min: number, max: number) => v.pipe(number, v.minValue(min), v.maxValue(max));
export const whole = (min: number, max: number) => v.pipe(between(min, max), v.integer());
export const label = v.union([v.string(), number, v.boolean()]);
export const names = v.pipe(v.array(v.string()), v.maxLength(LIMITS.columns));
export const range = v.pipe(
  v.strictTuple([number, number]),
  v.check(([low, high]) => low < high && Number.isFinite(high - low), "A range runs from low to high"),
);
export const scaling = v.strictObject({
  center: v.array(number),
  scale: v.array(positive),
  target: v.optional(v.strictObject({ center: number, scale: positive })),
});
export const condition = v.strictObject({
  column: v.optional(v.string()),
  values: v.optional(v.array(label)),
  min: v.optional(number),
  max: v.optional(number),
});
export const recoding = v.union([
  v.strictObject({ column: v.string(), merge: v.array(v.string()) }),
  v.strictObject({ column: v.string(), from: v.string(), one: label }),
  v.strictObject({ column: v.string(), from: v.string(), above: number }),
]);
export const seed = whole(0, 2 ** 31 - 1);
export const split = v.union([
  v.strictObject({ seed, count: v.optional(whole(0, LIMITS.rows)) }),
  v.strictObject({ column: v.string(), value: label, file: v.optional(v.string()) }),
]);
export const components = v.strictObject({
  shares: v.strictTuple([number, number]),
  loadings: v.pipe(
    v.array(v.strictTuple([v.string(), number, positive, number, number])),
    v.maxLength(LIMITS.columns),
  ),
});
