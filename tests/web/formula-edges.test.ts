import { expect, test } from "vitest";
import { load } from "../../wasm/src/index.ts";
import { summarise } from "../../web/src/engine/fit.ts";
import { linesOf } from "../../web/src/engine/lines.ts";
import { paintAtOnce } from "../../web/src/engine/paint.ts";
import { problemOf } from "../../web/src/features/lessons/marking/measuring.ts";
import { applyKeys, readLink, writeLink } from "../../web/src/scene/link.ts";
import { resolveScene } from "../../web/src/scene/resolve.ts";
import { withWeights } from "../../web/src/scene/weights.ts";
import { failureOf } from "../../web/src/state/failure.ts";
import { onSceneRows } from "../../web/src/state/training.ts";
import { train, usableRows } from "./export-models.ts";

const svm = await load();
const points = Array.from({ length: 20 }, (_, at) => [1 + at / 7, 2 + Math.sin(at), "AB"[at % 2]]);
const transform = ["x1", "x2", "x1*x2", "x1^2"];

test("a scene that names no gamma has the library's, which is from z's width", async () => {
  const scene = resolveScene({ points, options: { transform } });
  const x = usableRows(scene);
  const own = svm.train(
    x,
    points.map((row) => row[2]),
    { transform, scale: false },
  );
  expect(scene.options.gamma).toBe(1 / 4);
  expect(train(scene).decisionValues(x)).toEqual(own.decisionValues(x));

  const added = async (options) =>
    (await applyKeys([["transform", transform.join()]], ["transform"], resolveScene({ points, options })))
      .options.gamma;
  expect([await added({}), await added({ gamma: 3 })]).toEqual([1 / 4, 3]);
});

test.each([1 / 2, 1 / 4])("a link keeps gamma = %f beside a transform", async (gamma) => {
  const link = await writeLink(resolveScene({ points, options: { transform, gamma } }));
  expect((await readLink(link)).options.gamma).toBe(gamma);
});

test.each([
  { transform: ["log(x1)", "x2"] },
  { formula: "sum(sqrt(u * v))" },
  { transform: ["log(x1)"], type: "eps-regression" },
])("the held-out row at which %j has no value is the one that is ringed", (options) => {
  const clean = resolveScene({ points, holdout: 0.3, options });
  const row = problemOf(clean).data.heldOut.rows[2];
  const scene = { ...clean, points: points.with(row, points[row].with(0, -1)) };
  const problem = problemOf(scene);
  const model = train(scene);
  const rowsAtFault = () => {
    try {
      return summarise(model, problem.data, 0);
    } catch (error) {
      return onSceneRows(failureOf(error), problem).rows;
    }
  };
  expect(rowsAtFault()).toEqual([row]);
});

test("the boundary ends at the edge of a formula's domain, and does not run along it", () => {
  // f = y − 5 where x > 4. The grid reaches past the window 1 < x, y < 9, as the page's does.
  const field = Float32Array.from({ length: 100 }, (_, at) =>
    at % 10 < 4 ? Number.NaN : 4.5 - Math.floor(at / 10),
  );
  const { boundary } = linesOf({ classes: ["A", "B"] }, field, {
    x: [0, 10],
    y: [0, 10],
    width: 10,
    height: 10,
  });
  const seen = boundary
    .flatMap((line) => Array.from({ length: line.length / 2 }, (_, at) => [line[2 * at], line[2 * at + 1]]))
    .filter((place) => place.every((value) => value > 1 && value < 9));
  expect(seen.sort()).toEqual([4.5, 5.5, 6.5, 7.5, 8.5].map((x) => [x, 5]));
});

test("a curve and its tube break where the formula has no value", () => {
  const x = [[-3], [-2], [2], [3]];
  const model = svm.train(x, [3, 2, 2, 3], { type: "eps-regression", transform: ["sqrt(x1^2 - 1)"] });
  const view = {
    window: { x: [-4, 4], y: [0, 4] },
    width: 80,
    height: 40,
    density: 1,
    axes: [0, -1],
    at: [0],
  };
  const { boundary, margins } = paintAtOnce(model, view);
  const ends = (line) => [Math.round(line[0]), Math.round(line.at(-2))];
  const [left, right] = [
    [-4, -1],
    [1, 4],
  ];
  expect(boundary.map(ends)).toEqual([left, right]);
  expect(margins.map(ends)).toEqual([left, left, right, right]);
});

test("a predictor that becomes the weights no longer counts in the default gamma", () => {
  const table = { columns: ["n", "a", "b", "class"], points: points.map((row) => [1, ...row]) };
  const gammaOf = (options) => withWeights(resolveScene({ ...table, options }), "n").options.gamma;
  expect([gammaOf({}), gammaOf({ gamma: 3 })]).toEqual([1 / 2, 3]);
});
