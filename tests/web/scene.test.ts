import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SvmError } from "../../wasm/src/error.ts";
import { addPoints, removePoints, withDataset, withKernel } from "../../web/src/scene/edits.ts";
import { generate, PRESETS } from "../../web/src/scene/presets.ts";
import { trainingData, trainingOptions } from "../../web/src/scene/problem.ts";
import { parseScene } from "../../web/src/scene/resolve.ts";
import { withOptions } from "../../web/src/scene/scene.ts";
import { withType } from "../../web/src/scene/tasks.ts";
import { damaged } from "./damage.ts";

describe("a scene", () => {
  test("of bare points is unscaled, with e1071's other defaults and the last cell as target", () => {
    const scene = parseScene({
      points: [
        [0, 0, "a"],
        [2, 2, "b"],
      ],
    });
    expect(scene).toMatchObject({ target: "class", predictors: ["x1", "x2"], classes: ["a", "b"] });
    expect(scene.options).toMatchObject({ kernel: "radial", gamma: 0.5, cost: 1, scale: false });
  });

  test("of cats has Bwt vertical, as R draws it", () => {
    expect(parseScene({ dataset: "cats" })).toMatchObject({
      axes: ["Hwt", "Bwt"],
      predictors: ["Bwt", "Hwt"],
    });
  });

  test.each([
    [
      {
        points: [
          [0, 0, "a"],
          [1, "b"],
        ],
      },
      /Point 2 has 2 cells/,
    ],
    [{ points: [[Number.NaN, 0, "a"]] }, /points\.0/],
    [{ options: { gama: 1 } }, /options\.gama/],
    [{ dataset: "cats", options: { type: "eps-regression" } }, /“Sex” holds text/],
    [{ points: Array.from({ length: 101 }, (_, row) => [0, 0, row]) }, /101 classes/],
    [{ points: Array(100_001).fill([0, 0, "a"]) }, /limit is 100,000/],
  ])("is refused with the cause (%#)", (input, cause) => {
    expect(() => parseScene(input)).toThrow(cause);
  });
});

describe("training data", () => {
  const table = {
    columns: ["dose", "site", "sex", "outcome"],
    points: [
      [1, "north", "m", "well"],
      [2, "East", "f", "ill"],
      [null, "south", "f", "ill"],
      [4, "south", "m", "well"],
    ],
  };

  test("has the columns of R's model.matrix(~ . - 1), and leaves out incomplete rows", () => {
    const scene = parseScene(table);
    const data = trainingData(scene);
    expect(data.features.map(({ name }) => name)).toEqual([
      "dose",
      "siteEast",
      "sitenorth",
      "sitesouth",
      "sexm",
    ]);
    expect([...data.x]).toEqual([1, 0, 1, 0, 1, 2, 1, 0, 0, 0, 4, 0, 0, 1, 1]);
    expect([[...data.rows], data.y, data.missing]).toEqual([[0, 1, 3], ["well", "ill", "well"], 1]);
    expect(trainingOptions(scene, data)).toMatchObject({
      gamma: 1 / 5,
      scale: [true, false, false, false, false],
    });
  });

  test("keeps a row whose missing cell is not used", () => {
    expect(trainingData(parseScene({ ...table, predictors: ["site"] })).rows).toHaveLength(4);
  });

  test("takes the rows that meet every condition of the subset", () => {
    const subset = [{ column: "sex", values: ["m"] }, { min: 2 }];
    expect([...trainingData(parseScene({ ...table, subset })).rows]).toEqual([3]);
  });

  test("holds out about the share asked for, and never trains on those rows", () => {
    fc.assert(
      fc.property(
        fc.integer({ min: 20, max: 500 }),
        fc.double({ min: 0, max: 0.9, noNaN: true }),
        (size, holdout) => {
          const { rows, heldOut } = trainingData(parseScene({ dataset: "xor", size, holdout }));
          expect(Math.abs(heldOut.rows.length - holdout * size)).toBeLessThan(4);
          expect([...rows, ...heldOut.rows].sort((a, b) => a - b)).toEqual([...Array(size).keys()]);
        },
      ),
      { seed: 3 },
    );
  });

  test("holds out the same points however many others are erased", () => {
    const heldOut = (scene) => [...trainingData(scene).heldOut.rows].map((row) => scene.points[row]);
    fc.assert(
      fc.property(fc.array(fc.array(fc.nat(59), { maxLength: 6 }), { maxLength: 8 }), (strokes) => {
        const before = parseScene({ dataset: "xor", size: 60, holdout: 0.3 });
        const after = strokes.reduce(removePoints, before);
        expect(heldOut(after)).toEqual(heldOut(before).filter((point) => after.points.includes(point)));
      }),
      { seed: 4 },
    );
  });
});

describe("an edit", () => {
  test("sets coef0 to 1 for a polynomial on drawn points, but not on cats", () => {
    expect(withKernel(parseScene({}), "polynomial").options.coef0).toBe(1);
    expect(withKernel(parseScene({ dataset: "cats" }), "polynomial").options.coef0).toBe(0);
  });

  test("to a curve predicts the vertical axis, and coming back restores the classes", () => {
    const cats = parseScene({ dataset: "cats" });
    const curve = withType(cats, "eps-regression");
    expect(curve).toMatchObject({ target: "Bwt", predictors: ["Hwt"] });
    expect(withType(curve, "C-classification")).toEqual(cats);
  });

  test("adds a point on the slice that is shown", () => {
    const iris = parseScene({ dataset: "iris", at: { "Sepal.Width": 3 } });
    const added = addPoints(iris, [[4, 1]], "setosa").points.at(-1);
    expect(added).toEqual([expect.closeTo(5.8433, 3), 3, 4, 1, "setosa"]);
  });

  test("of the preset keeps the user's settings, and suggests the rest", () => {
    const next = withDataset(withOptions(parseScene({}), { cost: 77 }), "spirals");
    expect(next.options).toMatchObject({ cost: 77, gamma: 10 });
  });
});

test.each(Object.keys(PRESETS))("the preset %s spans about ±1, and depends on its seed alone", (name) => {
  const preset = PRESETS[name];
  const [first, again, other] = [1, 1, 2].map((seed) => generate(preset, preset.size, preset.noise, seed));
  const reach = Math.max(...first.flatMap(([x, y]) => [Math.abs(x), Math.abs(y)]));
  expect(reach).toBeGreaterThan(0.7);
  expect(reach).toBeLessThan(1.3);
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
});

test("a damaged or random scene is refused with an SvmError, or else gives training data", () => {
  const table = {
    columns: ["a", "b", "c", "y"],
    points: [
      [1, 2, "u", "p"],
      [3, null, "v", "q"],
    ],
    target: "y",
    predictors: ["a", "b", "c"],
    axes: ["a", "b"],
    at: { c: "u" },
    subset: [{ column: "a", min: 0 }],
    holdout: 0.2,
    erased: [1],
    options: { type: "C-classification", classWeights: { p: 2 }, scale: [true, true, false, false] },
  };
  const preset = { dataset: "xor", size: 10, noise: 0.1, seed: 2, points: [[0, 0, "A"]], classes: ["B"] };
  fc.assert(
    fc.property(
      fc.oneof(fc.jsonValue(), damaged(table), damaged(preset), damaged({ points: [[0, 1]] })),
      (value) => {
        let scene: ReturnType<typeof parseScene>;
        try {
          scene = parseScene(value);
        } catch (error) {
          return error instanceof SvmError;
        }
        return trainingData(scene).x.every(Number.isFinite);
      },
    ),
    { seed: 6, numRuns: 3000 },
  );
});
