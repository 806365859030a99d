import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readTable } from "../../wasm/src/table/read-table.ts";
import { columnRemarks } from "../../web/src/features/tables/column-defaults.ts";
import { draftOfTable } from "../../web/src/features/tables/draft.ts";

test("a column of occasional notes is neither the target nor a predictor, and is named if it is chosen", () => {
  const { columns, rows } = readTable(readFileSync("tests/fixtures/tables/notes.csv"));
  const draft = draftOfTable({ columns, points: rows });
  expect(draft).toMatchObject({ target: "Species", predictors: ["Height", "Weight"] });
  expect(columnRemarks(draft.summaries, 24, new Set(["Height"]))).toEqual({
    unused: "Not used: “Notes” (mostly empty).",
  });
  expect(columnRemarks(draft.summaries, 24, new Set(columns)).cost).toContain("“Notes” (21 rows)");
});

test.each([
  ["PassengerId", (row) => 892 + row, false],
  ["customer_id", (row) => 7 * (row % 20), false],
  ["Patient", (row) => 1000 - 3 * row, false],
  ["X", (row) => row + 1, false],
  ["StoreID", (row) => row % 5, true],
  ["acid", (row) => 3 * row, true],
  ["Year", (row) => 1950 + row, true],
])("is %s a predictor at first?", (name, value, used) => {
  const points = Array.from({ length: 40 }, (_, row) => [value(row), row / 7, Math.sin(row), "ab"[row % 2]]);
  expect(draftOfTable({ columns: [name, "u", "v", "kind"], points }).predictors.includes(name)).toBe(used);
});
