import { expect, test } from "vitest";
import { readValues } from "../../web/src/features/views/tune/grid-values.ts";
import { bestOf } from "../../web/src/features/views/tune/scores.ts";

test.each([
  ["cost", "10, 1 0.1;1", [0.1, 1, 10]],
  ["cost", "10^(-2:1)", [0.01, 0.1, 1, 10]],
  ["gamma", "2^−1 1e2", [0.5, 100]],
  ["degree", "4:2", [2, 3, 4]],
  ["nu", " ", []],
])("the grid reads %s = %s", (axis, text, values) => {
  expect(readValues(axis, text)).toEqual(values);
});

test.each([
  ["cost", "1, 0", /above 0.*“0”/],
  ["cost", "10, 1,000", /without a comma/],
  ["cost", "Infinity", /“Infinity”/],
  ["gamma", "big", /“big”/],
  ["degree", "2.5", /whole number/],
  ["nu", "2", /at most 1/],
  ["cost", "1:999999999999", /at most 21/],
])("the grid refuses %s = %s", (axis, text, message) => {
  expect(readValues(axis, text)).toMatch(message);
});

test("of cells that tie, the best has the fewest support vectors", () => {
  const cells = [[{ cost: 0.01 }, { cost: 1 }, { cost: 100 }, { cost: 1e4 }]];
  const score = (error, supportVectors) => ({ error, supportVectors });
  const columns = [[score(0.3, 40), score(0.1 + 0.2, 9), score(0.4, 3), null]];
  expect(bestOf(cells, { columns }).cell).toEqual({ cost: 1 });
});
