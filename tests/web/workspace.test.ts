import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { addPoints, movePoint, regenerate, withDataset, withKernel } from "../../web/src/scene/edits.ts";
import { readLink, writeLink, writeWithheldLink } from "../../web/src/scene/link.ts";
import { forbiddenChanges } from "../../web/src/scene/permission.ts";
import { parseScene } from "../../web/src/scene/resolve.ts";
import { toJSON, withOptions } from "../../web/src/scene/scene.ts";
import { PLAIN_TYPES, withType } from "../../web/src/scene/tasks.ts";
import { weightColumns, withWeights } from "../../web/src/scene/weights.ts";
import { outweighs, patched, patchOf } from "../../web/src/state/row-patch.ts";
import { Workspace } from "../../web/src/state/workspace.ts";

const ZOOM = { x: [0, 0.5], y: [0, 0.5] };
const addOne = (scene) => addPoints(scene, [[0.1, 0.2]], scene.classes[0]);

function opened(input) {
  const workspace = new Workspace();
  workspace.open(parseScene(input), false);
  return workspace;
}

describe("undo", () => {
  test("leaves a zoom, a swap of the axes and the open view alone", () => {
    const workspace = opened({ dataset: "blobs", size: 10 });
    workspace.edit(addOne);
    workspace.look({ viewport: ZOOM, view: "dual", axes: ["x2", "x1"] });
    workspace.history.undo();
    expect(workspace.scene.value).toMatchObject({ viewport: ZOOM, view: "dual", axes: ["x2", "x1"] });
    expect(workspace.scene.value.points).toHaveLength(10);
  });

  test("brings another table back as it was last seen, and so does redo", () => {
    const workspace = opened({ dataset: "blobs" });
    workspace.look({ viewport: ZOOM });
    workspace.edit((scene) => withDataset(scene, "iris"));
    workspace.look({ axes: ["Sepal.Width", "Petal.Width"] });
    workspace.history.undo();
    expect(workspace.scene.value).toMatchObject({ viewport: ZOOM, axes: ["x1", "x2"] });
    workspace.history.redo();
    expect(workspace.scene.value.axes).toEqual(["Sepal.Width", "Petal.Width"]);
  });

  test("waits behind a lesson", () => {
    const workspace = opened({ dataset: "blobs", size: 10, controls: ["points", "lessons"] });
    workspace.edit(addOne);
    workspace.enter({ lesson: "dual", id: "dual", step: 2, rules: {} }, parseScene({ dataset: "cats" }));
    expect(workspace.history.canUndo.value).toBe(false);
    expect(workspace.ownScene.value).toMatchObject({ dataset: "blobs", lesson: "dual", step: 2 });
    expect(workspace.snapshot.value).toMatchObject({ dataset: "cats", controls: ["points", "lessons"] });
    workspace.leave();
    expect([workspace.scene.value.points.length, workspace.history.canUndo.value]).toEqual([11, true]);
  });

  test("cannot lead out of a host's locks", () => {
    const workspace = opened({ dataset: "blobs" });
    workspace.edit(addOne);
    workspace.open(parseScene({ dataset: "cats", locked: ["points"] }), true);
    expect(workspace.history.canUndo.value).toBe(false);
  });
});

describe("another task and back", () => {
  const types = ["C-classification", "one-classification", "eps-regression"];
  const starts = [
    { dataset: "moons", options: { cost: "Infinity", kernel: "linear" } },
    { dataset: "cats", options: { type: "nu-classification", cost: 7 } },
    { dataset: "iris", target: "Species", predictors: ["Petal.Width", "Sepal.Width", "Petal.Length"] },
    { dataset: "mcycle", options: { type: "nu-regression" } },
    {
      points: [
        [1, 5, 0],
        [2, 3, 1],
      ],
      columns: ["a", "b", "grade"],
      options: { scale: [true, false] },
    },
  ];

  test("restores the target and every setting, through a link too", async () => {
    const detours = fc.array(fc.constantFrom(...types), { maxLength: 4 });
    const property = fc.asyncProperty(fc.constantFrom(...starts), detours, async (input, path) => {
      const start = parseScene(input);
      const home = start.options.type.endsWith("regression") ? "eps-regression" : "C-classification";
      const away = path.filter((type) => type !== home);
      fc.pre(away.length > 0);
      const there = await readLink(
        await writeLink(away.reduce((scene, type) => withType(scene, type), start)),
      );
      const { target, predictors, options } = withType(there, home);
      expect({ target, predictors, options }).toEqual({
        target: start.target,
        predictors: start.predictors,
        options: start.options,
      });
    });
    await fc.assert(property, { seed: 3 });
  });

  test("invents no column and no class for points drawn meanwhile", () => {
    const cleared = { ...parseScene({ dataset: "cats" }), points: [] };
    const back = withType(addOne(withType(cleared, "eps-regression")), "C-classification");
    expect(back).toMatchObject({ columns: ["Sex", "Bwt", "Hwt"], target: "Sex", classes: ["F", "M"] });
    expect(back.points).toEqual([["F", 0.2, 0.1]]);
  });
});

describe("the rule for what may change", () => {
  const EDITS = {
    points: [addOne, (scene) => movePoint(scene, 0, [0.3, 0.3])],
    data: ["xor", "cats", "wave", "faithful"].map((name) => (scene) => withDataset(scene, name)),
    gamma: [(scene) => withOptions(scene, { gamma: 7.5 })],
    cost: [(scene) => withOptions(scene, { cost: 42 })],
    kernel: [(scene) => withKernel(scene, "polynomial")],
    scale: [(scene) => withOptions(scene, { scale: !scene.options.scale })],
    type: ["one-classification", "C-classification"].map((type) => (scene) => withType(scene, type)),
    holdout: [(scene) => ({ ...scene, holdout: 0.25 })],
  };
  const keys = Object.keys(EDITS);
  const anyEdit = fc.constantFrom(...keys.flatMap((key) => EDITS[key].map((edit) => [key, edit])));
  const anyPolicy = fc.record({
    controls: fc.option(fc.subarray(keys)),
    locked: fc.subarray(keys, { maxLength: 3 }),
  });
  const anyStart = fc.constantFrom("moons", "iris", "mcycle");

  test("keeps every hidden or locked setting through any edits, and accepts all that comes of them", () => {
    const property = fc.property(
      anyStart,
      anyPolicy,
      fc.array(anyEdit, { maxLength: 8 }),
      (dataset, policy, edits) => {
        const workspace = opened({ dataset, ...policy });
        const start = workspace.scene.value;
        for (const [, edit] of edits) workspace.edit(edit);
        const end = workspace.scene.value;
        const fixed = (key) => policy.locked.includes(key) || policy.controls?.includes(key) === false;
        for (const key of ["gamma", "cost", "kernel"].filter(fixed))
          expect(end.options[key]).toBe(start.options[key]);
        if (fixed("holdout")) expect(end.holdout).toBe(0);
        if (policy.locked.includes("type")) expect(end.options.type).toBe(start.options.type);
        if (policy.locked.includes("points")) {
          expect(end.points.map((row) => row.slice(0, start.columns.length))).toEqual(start.points);
        }
        expect(forbiddenChanges(start, start, end)).toEqual([]);
      },
    );
    fc.assert(property, { seed: 11, numRuns: 300 });
  });

  test("lets each control that is offered do its work", () => {
    const property = fc.property(anyStart, anyEdit, (dataset, [key, edit]) => {
      const workspace = opened({ dataset, controls: [key] });
      const { points, holdout, options } = edit(workspace.scene.value);
      workspace.edit(edit);
      expect(workspace.alert.value).toBeUndefined();
      expect(workspace.scene.value).toMatchObject({ points, holdout });
      expect(workspace.scene.value.options[key]).toEqual(options[key]);
    });
    fc.assert(property, { seed: 12 });
  });

  test("gives a fit's values together, and Tune's one by one, unless they are locked", () => {
    const start = parseScene({ dataset: "blobs", options: { gamma: 2, cost: 2 } });
    const fits = [{ kernel: "linear", cost: 5 }, { gamma: 7 }];
    const forbidden = (rules, options) =>
      forbiddenChanges({ controls: [], ...rules }, start, withOptions(start, options));
    expect(forbidden({ fits }, { kernel: "linear", cost: 5 })).toEqual([]);
    expect(forbidden({ fits }, { kernel: "linear", cost: 5, gamma: 7 })).toEqual(["gamma"]);
    expect(forbidden({ fits, locked: ["cost"] }, { kernel: "linear", cost: 5 })).toEqual(["cost"]);
    expect(forbidden({ view: "tune" }, { gamma: 30, cost: 100 })).toEqual([]);
    expect(forbidden({ view: "tune" }, { gamma: 31, cost: 100 })).toEqual(["gamma"]);
  });

  test("takes a scaling's numbers only from the model at the start", () => {
    const start = parseScene({ dataset: "cats" });
    const own = { center: [2.7, 10.6], scale: [0.5, 2.4] };
    const forbidden = (scale) =>
      forbiddenChanges({ controls: ["points"] }, start, withOptions(start, { scale }), own);
    expect(forbidden(own)).toEqual([]);
    expect(forbidden({ ...own, scale: [1, 4.8] })).toEqual(["scale"]);
  });

  test("generates another preset at a locked size", () => {
    const workspace = opened({ dataset: "blobs", size: 12, locked: ["size"] });
    workspace.edit((scene) => withDataset(scene, "xor"));
    expect(workspace.scene.value).toMatchObject({ dataset: "xor", points: { length: 12 } });
    workspace.edit((scene) => regenerate(scene, { noise: 0.5 }));
    expect(workspace.scene.value).toMatchObject({ noise: 0.5, size: 12 });
  });
});

test("the address of a private table tells nothing of it", () => {
  const table = { points: [[1, 2, "ill"]], columns: ["age", "dose", "state"], private: true, theme: "dark" };
  expect(writeWithheldLink(parseScene(table), "k7")).toBe("kept=k7&theme=dark");
});

test("a patch gives any rows back, and is light where few were edited", () => {
  const base = Array.from({ length: 500 }, (_, row) => [row, `r${row}`]);
  const places = new Map(base.map((row, place) => [row, place]));
  const edits = fc.array(fc.tuple(fc.nat(499), fc.nat(3), fc.boolean()), { maxLength: 5 });
  const property = fc.property(edits, (splices) => {
    const rows = [...base];
    for (const [at, removed, adds] of splices) rows.splice(at, removed, ...(adds ? [[-at, null]] : []));
    const patch = patchOf(places, rows);
    expect(patched(base, JSON.parse(JSON.stringify(patch)))).toEqual(JSON.parse(JSON.stringify(rows)));
    expect([outweighs(patch, 1000), outweighs(rows, 1000)]).toEqual([false, true]);
  });
  fc.assert(property, { seed: 4 });
});

test("whatever edits make of a scene opens again, as it must after a reload", () => {
  const clear = (scene) => ({ ...scene, points: [] });
  const weigh = (scene) => withWeights(scene, weightColumns(scene, true)[0]);
  const offThePlot = (scene) => addPoints(scene, [[Number.NaN, 0]], scene.classes[0]);
  const tasks = Object.values(PLAIN_TYPES).map((type) => (scene) => withType(scene, type));
  const grades = {
    points: [
      [1, 5, 2, 0],
      [2, 3, 1, 1],
      [4, 4, 3, 1],
    ],
    columns: ["a", "b", "c", "grade"],
  };
  const starts = fc.constantFrom(
    ...["moons", "cats", "iris", "mcycle", "faithful"].map((dataset) => ({ dataset })),
    { dataset: "iris", holdout: 0.3, subset: [{ column: "Species", values: ["setosa", "virginica"] }] },
    { dataset: "cats", options: { classWeights: { F: 2 }, transform: ["x1^2", "x2"] } },
    grades,
  );
  const edits = fc.array(fc.constantFrom(clear, weigh, addOne, offThePlot, ...tasks), {
    maxLength: 8,
    size: "max",
  });
  const property = fc.property(starts, edits, (start, changes) => {
    const workspace = opened(start);
    for (const change of changes) workspace.edit(change);
    const written = JSON.parse(JSON.stringify(toJSON(workspace.scene.value)));
    expect(parseScene(written).points).toEqual(workspace.scene.value.points);
  });
  fc.assert(property, { seed: 13, numRuns: 1000 });
});
