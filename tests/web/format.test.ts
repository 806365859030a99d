import fc from "fast-check";
import { expect, test } from "vitest";
import { count, rounded } from "../../web/src/ui/format.ts";

test("a count is written as English writes it", () => {
  fc.assert(
    fc.property(fc.maxSafeInteger(), (value) => count(value) === value.toLocaleString("en")),
    { seed: 1 },
  );
});

test.each([
  [0, 3, "0"],
  [-0, 3, "0"],
  [0.5, 3, "0.5"],
  [-1234.5678, 7, "−1,234.568"],
  [0.00012345678, 7, "0.0001234568"],
  [1234567, 3, "1,230,000"],
  [1e7, 3, "1e7"],
  [1.05e20, 3, "1.05e20"],
  [3e10, 1, "3e10"],
  [-0.000025, 3, "−2.5e−5"],
  [Infinity, 3, "∞"],
  [-Infinity, 3, "−∞"],
])("%d to %d digits is %s", (value, digits, text) => expect(rounded(value, digits)).toBe(text));
