import { expect, test } from "vitest";
import { expectClose, expectError, svm } from "./support/library.ts";

// Just over a million values, from which an input is copied and prepared in stages.
const [rows, columns] = [1101, 1000];
const x = new Float64Array(rows * columns).map((_, at) => (at % columns) + Math.floor(at / columns) ** 2);
const y = Array.from({ length: rows }, (_, row) => "abc"[row % 3]);

test("every part of a large input arrives in its place", () => {
  const meanSquare = ((rows - 1) * (2 * rows - 1)) / 6;
  expectClose(
    svm.scaling(x, y).center,
    Array.from({ length: columns }, (_, column) => column + meanSquare),
    1e-12,
  );
  expect(
    expectError(() => svm.train(x.with(1100 * columns + 7, NaN), y), "invalid-input", "column 7").rows,
  ).toEqual([1100]);
});

test("a time limit that passes before a large input is prepared gives a model with f = 0", () => {
  const model = svm.fromJSON(JSON.stringify(svm.train(x, y, { timeLimit: 0 })));
  expect([model.status, model.classes, model.support]).toEqual(["stopped", [..."abc"], []]);
  expect([...model.decisionValues(x.subarray(0, columns))]).toEqual([0, 0, 0]);
});

test("a large input is copied by the call, and trains when it has been prepared", async () => {
  const copy = x.slice();
  const halves = y.map((_, row) => row > 500);
  const training = svm.trainAsync(copy, halves, { kernel: "linear", cost: 100 });
  copy.fill(NaN);
  expect((await training).fitted).toEqual(halves);
});
