import { rollup } from "d3-array";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { draftOfTable, withTarget, withTask } from "../../web/src/features/tables/draft.ts";
import { keepsPicture, sceneOfDraft } from "../../web/src/features/tables/draft-scene.ts";
import { predictFile } from "../../web/src/features/tables/predict-file.ts";
import { draftOfScene } from "../../web/src/features/tables/revision.ts";
import { addPoints, movePoint, removePoints, withAxes, withComponents } from "../../web/src/scene/edits.ts";
import { readLink, writeLink } from "../../web/src/scene/link.ts";
import { coordinates } from "../../web/src/scene/plane.ts";
import { trainingData } from "../../web/src/scene/problem.ts";
import { recoded } from "../../web/src/scene/recode.ts";
import { resolveScene } from "../../web/src/scene/resolve.ts";
import { withType } from "../../web/src/scene/tasks.ts";
import { train } from "./export-models.ts";

const iris = resolveScene({ dataset: "iris" });
const flowers = draftOfTable({ columns: iris.columns, points: iris.points });
const tally = (labels) => Object.fromEntries(rollup(labels, (each) => each.length, String));
const heldOut = (scene) => [...trainingData(scene).heldOut.rows];

describe("the target's classes", () => {
  test("can be only some", () => {
    const scene = sceneOfDraft({
      ...flowers,
      subset: [{ column: "Species", values: ["virginica", "setosa"] }],
    });
    expect(scene.classes).toEqual(["setosa", "virginica"]);
    expect(tally(trainingData(scene).y)).toEqual({ setosa: 50, virginica: 50 });
  });

  test("can be one against the rest, with f positive for the one", () => {
    const scene = sceneOfDraft({ ...flowers, grouping: { one: "setosa" } });
    expect(tally(trainingData(scene).y)).toEqual({ setosa: 50, "(rest)": 100 });
    expect(train(scene).decisionValues([iris.points[0].slice(0, 4)])[0]).toBeGreaterThan(0);
  });

  test("are a measurement's two halves, and the measurement is no predictor", () => {
    const scene = sceneOfDraft(withTask(withTarget(flowers, "Sepal.Length"), "classify"));
    // In R, table(iris$Sepal.Length > median(iris$Sepal.Length)).
    expect(tally(trainingData(scene).y)).toEqual({ "at most 5.8": 80, "over 5.8": 70 });
    expect(scene.predictors).not.toContain("Sepal.Length");
    expect(draftOfScene(scene)).toMatchObject({ target: "Sepal.Length", grouping: { above: "median" } });
  });

  test("end a preset's offer to generate its points again", () => {
    const scene = sceneOfDraft({
      ...draftOfScene(resolveScene({ dataset: "clusters" })),
      grouping: { one: "A" },
    });
    expect([scene.size, scene.points.length, scene.classes]).toEqual([undefined, 120, ["(rest)", "A"]]);
  });

  test("keep a point that was drawn, when another choice changes", () => {
    const scene = addPoints(sceneOfDraft({ ...flowers, grouping: { one: "setosa" } }), [[1, 1]], "setosa");
    const revised = sceneOfDraft({ ...draftOfScene(scene), scale: false });
    expect(tally(trainingData(revised).y).setosa).toBe(51);
    expect(revised.options.scale).toBe(false);
  });
});

describe("a later table", () => {
  test("is merged and grouped as the training table was", async () => {
    const rows = [1, 2, 3, 7, 8, 9].map((x) => [
      x,
      x === 2 ? "North" : x % 2 ? "north" : "south",
      x < 5 ? "Cat" : "dog",
    ]);
    const table = {
      columns: ["x", "site", "pet"],
      points: [...rows, [0, "south", "cat"], [1, "north", "Cat"], [12, "south", "eel"]],
    };
    const scene = sceneOfDraft({ ...draftOfTable(table), merged: ["site", "pet"], grouping: { one: "cat" } });
    const content = new Blob(["pet,x,site\nCAT,1,NORTH\nfox,9,South\ndog,1,north\n"]);
    const { score, file } = await predictFile(scene, train(scene), { content, options: {} });
    expect(score).toMatchObject({ known: 3, right: 2 });
    expect(file.text).toContain("CAT,1,NORTH,Cat,");
  });

  test("needs no target", () => {
    const table = { columns: ["x"], points: [[1]] };
    expect(recoded(table, [{ column: "z", from: "y", above: 0 }])).toEqual(table);
  });
});

describe("a random split", () => {
  test("holds out the count asked for, with each class near its share and never gone from training", () => {
    const sizes = fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 2, maxLength: 4 });
    const check = (sizes, share, seed) => {
      const points = sizes.flatMap((size, label) => Array.from({ length: size }, (_, at) => [at, at, label]));
      const count = Math.min(Math.round((share / 100) * points.length), points.length - sizes.length);
      const data = trainingData(resolveScene({ points, split: { seed, count } }));
      expect(data.heldOut.rows.length).toBe(count);
      expect(new Set(data.y).size).toBe(sizes.length);
      const held = tally(data.heldOut.y);
      for (const [label, size] of sizes.entries())
        expect(Math.abs((held[label] ?? 0) - (count * size) / points.length)).toBeLessThan(2);
    };
    fc.assert(fc.property(sizes, fc.integer({ min: 0, max: 60 }), fc.nat(), check), { seed: 2 });
  });

  test("follows its seed, and picks every row about as often", () => {
    const draw = (seed) => heldOut({ ...iris, holdout: 0.3, split: { seed } });
    expect(draw(1)).toEqual(draw(1));
    const times = Object.values(tally(Array.from({ length: 300 }, (_, seed) => draw(seed)).flat()));
    // Binomial, with mean 90 and standard deviation 7.9.
    expect([times.length, Math.min(...times) > 55, Math.max(...times) < 125]).toEqual([150, true, true]);
  });

  test("spreads a regression's rows over the target's range", () => {
    const points = Array.from({ length: 100 }, (_, at) => [at, (37 * at) % 100]);
    const scene = resolveScene({
      points,
      options: { type: "eps-regression" },
      holdout: 0.2,
      split: { seed: 4 },
    });
    const tenths = tally(trainingData(scene).heldOut.y.map((y) => Math.floor(y / 10)));
    expect(Object.values(tenths)).toEqual(Array(10).fill(2));
  });

  test("keeps the other rows on their sides when one is erased", () => {
    const scene = { ...iris, split: { seed: 1, count: 45 } };
    const rows = (each) => heldOut(each).map((row) => each.points[row]);
    const before = new Set(rows(scene));
    expect(rows(removePoints(scene, [0])).filter((row) => !before.has(row)).length).toBeLessThan(2);
  });
});

describe("a test file", () => {
  const table = {
    columns: ["x", "site", "y"],
    points: [
      [1, "n", 1],
      [2, "s", 2],
      [3, "n", 3],
      [4, "s", 50],
    ],
  };
  const second = {
    columns: ["y", "site", "x"],
    points: [
      [90, "n", 100],
      [80, "west", 5],
      [0, "s", "oops"],
      [1, "s", 0],
    ],
  };
  const plain = {
    ...withTarget(draftOfTable(table), "y"),
    task: "classify",
    grouping: { above: "median" },
    subset: [{ max: 4 }],
  };
  const scene = sceneOfDraft({ ...plain, test: { kind: "file", name: "test.csv", table: second } });

  test("is prepared like the training table, and leaves the model alone", () => {
    expect(trainingData(scene)).toMatchObject({ heldOut: { y: ["over 2.5", "at most 2.5"] }, missing: 2 });
    expect(JSON.stringify(train(scene))).toBe(JSON.stringify(train(sceneOfDraft(plain))));
  });

  test("stays with the scene through a link and a revision, and can be taken off", async () => {
    const reopened = draftOfScene(await readLink(await writeLink(scene)));
    expect(sceneOfDraft({ ...reopened, scale: false }).points).toEqual(scene.points);
    expect(sceneOfDraft({ ...reopened, test: { kind: "none" } }).points).toEqual(sceneOfDraft(plain).points);
  });
});

describe("the picture", () => {
  const viewport = { x: [0, 1], y: [0, 1] };

  test("keeps its slice and zoom unless the classes or its axes change", () => {
    const scene = { ...iris, at: { "Sepal.Length": 7 }, viewport };
    const draft = draftOfScene(scene);
    expect(sceneOfDraft(draft)).toBe(scene);
    expect(sceneOfDraft({ ...draft, scale: false })).toMatchObject({
      at: scene.at,
      viewport,
      axes: scene.axes,
    });
    const fewer = { ...draft, predictors: ["Sepal.Length", "Sepal.Width", "Petal.Width"] };
    expect(keepsPicture(fewer, sceneOfDraft(fewer))).toBe(false);
  });

  const loadings = [
    ["Sepal.Length", 5, 2, 0.6, 0],
    ["Sepal.Width", 3, 1, 0.8, 0],
    ["Petal.Width", 1, 0.5, 0, 1],
  ];
  const plane = withComponents(iris, { shares: [0.7, 0.2], loadings });
  const placeOf = (scene, row) => [0, 1].map((axis) => coordinates(scene, axis)(scene.points[row]));

  test("on principal components puts a point where it is drawn or dragged", () => {
    // The first flower is 5.1, 3.5, 1.4, 0.2.
    expect(placeOf(plane, 0)).toEqual([expect.closeTo(0.43), expect.closeTo(-1.6)]);
    const swapped = withAxes(plane, plane.axes.toReversed());
    const place = [expect.closeTo(2), expect.closeTo(-1)];
    expect(placeOf(movePoint(swapped, 0, [2, -1]), 0)).toEqual(place);
    expect(placeOf(addPoints(swapped, [[2, -1]], "setosa"), 150)).toEqual(place);
  });

  test("on principal components goes into a link, and gives way to a curve", async () => {
    expect(await readLink(await writeLink(plane))).toEqual(plane);
    expect(withType(plane, "eps-regression")).toMatchObject({
      components: undefined,
      axes: ["Sepal.Length", "Petal.Width"],
    });
  });
});
