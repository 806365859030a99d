import { expect, test } from "vitest";
import { expectClose, svm } from "./support/library.ts";
import { clouds, kernels, types } from "./support/problems.ts";

const beside = (x, value) => x.map((row, i) => [value(i), ...row]);

test.each(types.flatMap((type) => kernels.map((kernel) => [type, kernel])))(
  "a constant column changes no scaled %s with the %s kernel",
  (type, kernel) => {
    const { x, y } = clouds({ type, rows: 50, columns: 3, spread: 0.3 });
    const options = { type, kernel, gamma: 0.25, coef0: kernel === "polynomial" ? 1 : 0, tolerance: 1e-7 };
    const wider = beside(x, () => 2024);
    expectClose(
      svm.train(wider, y, options).decisionValues(wider),
      svm.train(x, y, options).decisionValues(x),
      1e-4,
    );
  },
);

test.each(kernels)(
  "where a column is constant only within a fold, its level does not matter: %s",
  (kernel) => {
    const { x, y } = clouds({ type: "eps-regression", rows: 30 });
    const folds = (level) =>
      svm.train(
        beside(x, (row) => level + (row === 7)),
        y,
        { type: "eps-regression", kernel, cross: 3, tolerance: 1e-7 },
      ).crossValidation.folds;
    expectClose(folds(2024), folds(0), 1e-4);
  },
);

test("a constant column is centred and counts towards the default gamma, but a given scaling is used as given", () => {
  const { x, y } = clouds({});
  const wider = beside(x, () => 2024);
  const { scaling, parameters } = svm.train(wider, y);
  expect([scaling.center[0], scaling.scale[0], parameters.gamma]).toEqual([2024, 1, 1 / 3]);
  const stored = { center: [0, 0, 0], scale: [1, 2, 3] };
  expect(svm.train(wider, y, { scale: stored }).scaling).toEqual(stored);
});
