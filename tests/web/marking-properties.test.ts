import fc from "fast-check";
import { expect, test } from "vitest";
import { markFiles } from "../../web/src/features/lessons/marking/mark-files.ts";
import { rulesOf } from "../../web/src/features/lessons/step-rules.ts";
import { addPoints, movePoint, removePoints, withDataset, withKernel } from "../../web/src/scene/edits.ts";
import { trainingData, trainingOptions } from "../../web/src/scene/problem.ts";
import { withOptions } from "../../web/src/scene/scene.ts";
import { withType } from "../../web/src/scene/tasks.ts";
import { Workspace } from "../../web/src/state/workspace.ts";
import { attempt, svm } from "../wasm/support/library.ts";
import { lessonOf, rawFile, sheetOf, sourceOf, statesOf } from "./sheets.ts";

const FITS = [
  { label: "a", options: { kernel: "polynomial", degree: 2, cost: 7 } },
  { label: "b", options: { gamma: 4.5 } },
];
const CONTROLS = [
  "points",
  "kernel",
  "gamma",
  "degree",
  "cost",
  "nu",
  "scale",
  "type",
  "holdout",
  "classWeights",
  "tune",
];

const steps = fc.record(
  {
    scene: fc
      .record(
        {
          data: fc.constantFrom(
            { dataset: "moons", size: 24 },
            { dataset: "xor", size: 20 },
            { dataset: "cats", subset: [{ min: 35, max: 60 }] },
          ),
          controls: fc.subarray(CONTROLS),
          locked: fc.subarray([...CONTROLS.slice(0, -1), "data"], { maxLength: 3 }),
        },
        { requiredKeys: ["data", "locked"] },
      )
      .map(({ data, ...rules }) => ({ ...data, ...rules })),
    fits: fc.constant(FITS),
  },
  { requiredKeys: ["scene"] },
);

const usable = ({ controls, locked }, key) => (controls?.includes(key) ?? true) && !locked.includes(key);

function modelOf(scene) {
  const data = trainingData(scene);
  const rows = Array.from(data.rows, (_, row) => data.x.subarray(2 * row, 2 * row + 2));
  return attempt(() => svm.train(data.y ? data.x : rows, data.y, trainingOptions(scene, data))).value;
}

/** One use of a control, as `[control, edit]`. A fit or a cell of Tune needs no control of its own. */
const set = (key, values) => values.map((value) => [key, (scene) => withOptions(scene, { [key]: value })]);
const uses = fc.constantFrom(
  ...set("gamma", [0.37, 12]),
  ...set("cost", [0.2, 55, Infinity]),
  ...set("degree", [1, 4]),
  ...set("nu", [0.33]),
  ...set("scale", [true, false]),
  ...set("classWeights", ["inverse"]),
  ...["linear", "polynomial", "radial"].map((kernel) => ["kernel", (scene) => withKernel(scene, kernel)]),
  ...["nu-classification", "one-classification", "eps-regression", "C-classification"].map((type) => [
    "type",
    (scene) => withType(scene, type),
  ]),
  ["holdout", (scene) => ({ ...scene, holdout: 0.2 })],
  ["points", (scene) => addPoints(scene, [[0.3, 0.4]], scene.classes[0] ?? "A")],
  ["points", (scene) => movePoint(scene, 1, [0.7, 2.5])],
  ["points", (scene) => removePoints(scene, [2])],
  ["data", (scene) => withDataset(scene, "blobs")],
  ["tune", (scene) => withOptions(scene, { cost: 100, gamma: 0.3 })],
  ...FITS.map(({ options }) => [
    "fits",
    (scene, start) => withOptions(scene, { ...start.options, ...options }),
  ]),
);

/** What is on screen after a student has used those of the controls that the step offers. */
function played(step, moves) {
  const page = new Workspace();
  page.enter({ lesson: "", id: "", step: 1, rules: rulesOf(step) }, step.scene);
  for (const [control, edit] of moves) {
    if (control === "fits" ? !step.fits : !usable(step.scene, control)) continue;
    const { points, options } = page.scene.value;
    // The first edit to the points fixes the scaling.
    const fixes = control === "points" && points === step.scene.points && options.scale === true;
    const scaling = fixes ? modelOf(page.scene.value)?.scaling : undefined;
    const vouched =
      JSON.stringify(scaling) === JSON.stringify(modelOf(step.scene)?.scaling) ? scaling : undefined;
    page.edit((scene) => withOptions(edit(scene, step.scene), scaling ? { scale: scaling } : {}), vouched);
  }
  return page.scene.value;
}

test("any sheet that a step's controls can produce is judged on its merits", async () => {
  const seen = { right: 0, wrong: 0, untried: 0 };
  const judged = async (given, moves, most) => {
    const lesson = lessonOf([{ ...given, check: { supportVectors: { max: most } } }]);
    const scene = played(lesson.steps[0], moves);
    const [state] = await statesOf(lesson, sheetOf(lesson, [{ scene }]));
    expect(state === "right").toBe(modelOf(scene)?.support.length <= most);
    seen[state]++;
  };
  const property = fc.asyncProperty(
    steps,
    fc.array(uses, { minLength: 1, maxLength: 8 }),
    fc.integer({ min: 8, max: 26 }),
    judged,
  );
  await fc.assert(property, { seed: 13, numRuns: 400 });
  expect(Math.min(seen.right, seen.wrong)).toBeGreaterThan(40);
});

/** Changes to a sheet's JSON, each with the controls that could have made it. No fit or cell of Tune has these values. */
const option = (key, value, ...by) => [
  by,
  (scene) => ({ ...scene, options: { ...scene.options, [key]: value } }),
];
const forgeries = fc.constantFrom(
  option("gamma", 0.77, "gamma"),
  option("cost", 77, "cost"),
  option("degree", 7, "degree"),
  option("coef0", 0.77, "coef0"),
  option("nu", 0.77, "nu"),
  option("epsilon", 0.77, "epsilon"),
  option("kernel", "sigmoid", "kernel"),
  option("cross", 3, "cross"),
  option("classWeights", { A: 7 }, "classWeights"),
  option("tolerance", 0.77, "data"),
  option("scale", { center: [0, 0], scale: [0.5, 0.5] }, "points+scale", "points+type", "data"),
  [["holdout"], (scene) => ({ ...scene, holdout: 0.77 })],
  [["data"], (scene) => ({ ...scene, seed: 77 })],
  [["data"], (scene) => ({ ...scene, subset: [{ max: 77 }] })],
  [["data"], (scene) => ({ ...scene, predictors: scene.predictors.slice(1), axes: undefined })],
  [["points", "data"], (scene, { points }) => ({ ...scene, points: points.slice(1) })],
  [["points", "data"], (scene) => ({ ...scene, erased: [0] })],
  [["data"], (scene) => ({ options: scene.options, dataset: "blobs" })],
);

test("changing anything else in a sheet fails, whatever policy the sheet claims", async () => {
  let tried = 0;
  const fails = async (given, moves, [controls, forge]) => {
    const open = (key) =>
      usable(given.scene, key) && (key !== "data" || !given.scene.locked.includes("points"));
    fc.pre(!controls.some((keys) => keys.split("+").every(open)));
    const lesson = lessonOf([{ ...given, check: { points: { min: 1 } } }]);
    const scene = played(lesson.steps[0], moves);
    fc.pre(scene.predictors.length === 2 && modelOf(scene) !== undefined);
    const sheet = sheetOf(lesson, [{ scene }]);
    expect(await statesOf(lesson, sheet)).toEqual(["right"]);
    sheet.answers[0].scene = { ...forge(sheet.answers[0].scene, scene), controls: null, locked: [] };
    expect(await statesOf(lesson, sheet)).toEqual(["wrong"]);
    tried++;
  };
  await fc.assert(fc.asyncProperty(steps, fc.array(uses, { maxLength: 4 }), forgeries, fails), {
    seed: 13,
    numRuns: 400,
  });
  expect(tried).toBe(400);
});

test("a sheet's marks depend neither on the order of the sheets nor on the others", async () => {
  const scene = { dataset: "outlier", options: { kernel: "linear" }, controls: ["cost"] };
  const written = [
    { scene, check: { errors: 0 } },
    { scene, question: { type: "number", answer: "supportVectors" }, personal: true },
  ];
  const lesson = lessonOf(written);
  const mark = (files) => markFiles(svm, JSON.stringify(sourceOf(written)), files);
  const work = fc.record({
    cost: fc.constantFrom(0.1, 1, 100),
    reply: fc.constantFrom("3", "8", "9", "x"),
    name: fc.constantFrom("Ann", "Bo", "Cy"),
  });
  const fileOf = ({ cost, reply, name }, at) => {
    const sheet = sheetOf(lesson, [{ scene: withOptions(lesson.steps[0].scene, { cost }) }, { reply }], name);
    return rawFile(`${at}.json`, at === 2 ? "{" : sheet);
  };
  const classes = fc
    .array(work, { minLength: 2, maxLength: 6 })
    .map((all) => all.map(fileOf))
    .chain((files) => fc.tuple(fc.constant(files), fc.shuffledSubarray(files, { minLength: files.length })));
  const alike = async ([files, shuffled]) => {
    const [first, second, alone] = [await mark(files), await mark(shuffled), await mark(files.slice(-1))];
    expect([second.csv, second.remarks]).toEqual([first.csv, first.remarks]);
    expect(alone.rows[0].scores).toEqual(first.rows.at(-1).scores);
  };
  await fc.assert(fc.asyncProperty(classes, alike), { seed: 13, numRuns: 25 });
});
