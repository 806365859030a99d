import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { pythonScript } from "../../web/src/features/export/python.ts";
import { rScript } from "../../web/src/features/export/r.ts";
import { draftOfTable, withTarget, withTask } from "../../web/src/features/tables/draft.ts";
import { sceneOfDraft } from "../../web/src/features/tables/draft-scene.ts";
import { resolveScene } from "../../web/src/scene/resolve.ts";
import { withOptions } from "../../web/src/scene/scene.ts";
import { train, usableRows } from "../web/export-models.ts";
import { beyondE1071, cases, cats, edit, iris } from "./cases.ts";

/** How far f may differ, in the units that the solver works in, where both solve to `TOLERANCE`. */
const AGREEMENT = 1e-3;
const TOLERANCE = 1e-6;

const sceneOf = (scene, options) => resolveScene({ ...scene, options: { tolerance: TOLERANCE, ...options } });

const scenes = new Map();
for (const [name, input, options] of cases) {
  const scene = sceneOf(input, options);
  const { scaling } = train(scene);
  scenes.set(name, scene);
  scenes.set(`${name}, edited`, withOptions({ ...scene, points: edit(scene.points) }, { scale: scaling }));
}
const compared = [...scenes.keys()];
scenes.set("lecture", resolveScene({ ...cats, options: { gamma: 10 } }));
// ν·N/2 is whole, and every α ends at a bound.
scenes.set("undetermined", sceneOf(iris, { type: "nu-classification", kernel: "linear", nu: 0.3 }));
for (const [name, input, options] of beyondE1071) scenes.set(name, sceneOf(input, options));
scenes.set("sigmoid", sceneOf(cats, { kernel: "sigmoid" }));
scenes.set("truncated", sceneOf(cats, { kernel: "truncated-radial", degree: 3 }));
scenes.set(
  "out of reach",
  resolveScene({ dataset: "cats", options: { kernel: "polynomial", degree: 4, gamma: 1, scale: false } }),
);

/** Each prepared table, and the same table as it was in its file. The scripts must prepare and predict that too. */
const raw = {
  columns: [...iris.columns, "site"],
  points: iris.points.map((row, at) => [
    ...row.with(4, at % 7 ? row[4] : row[4].toUpperCase()),
    ["far north", "Far North", "south"][at % 3],
  ]),
};
const draft = { ...withTarget(draftOfTable(raw), "Species"), merged: ["Species", "site"] };
const PREPARED = {
  merged: draft,
  "one against the rest": { ...draft, grouping: { one: "versicolor" } },
  "split at the median": withTask(withTarget(draft, "Sepal.Length"), "classify"),
  "merged, for a regression": withTarget(draft, "Sepal.Length"),
};
for (const [name, choices] of Object.entries(PREPARED)) {
  const scene = sceneOfDraft(choices);
  scenes.set(name, scene);
  scenes.set(
    `${name}, with fixed scaling`,
    withOptions(scene, { scale: train({ ...scene, holdout: 0.3 }).scaling }),
  );
}
const prepared = [...scenes.keys()].filter((name) => scenes.get(name).recode);
const LATER = {
  R: (file, target) => `later <- read.csv("${file}")
stopifnot(all(predict_table(later) == predicted), all(prepare(later)[["${target}"]] == d[["${target}"]]))`,
  py: (file, target) => `later = pd.read_csv("${file}")
assert all(predict_table(later) == predicted) and list(prepare(later)["${target}"]) == list(d["${target}"])`,
};

const models = new Map([...scenes].map(([name, scene]) => [name, train(scene)]));

describe.each([
  { tool: "R", write: rScript, extension: "R", program: "Rscript" },
  { tool: "scikit-learn", write: pythonScript, extension: "py", program: "python" },
])("$tool", ({ tool, write, extension, program }) => {
  const folder = mkdtempSync(join(tmpdir(), "svm-exports-"));
  const path = (name) => join(folder, `case${[...scenes.keys()].indexOf(name)}.${extension}`);
  const script = (name) => write(scenes.get(name), models.get(name));

  beforeAll(() => {
    const later = join(folder, "later.csv");
    writeFileSync(later, [raw.columns, ...raw.points].join("\n").concat("\n"));
    for (const [name, { recode, target }] of scenes)
      writeFileSync(path(name), script(name).text + (recode ? `${LATER[extension](later, target)}\n` : ""));
    const env = { ...process.env, LC_ALL: process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8" };
    execFileSync(program, [`tests/exports/run.${extension}`, folder], { env });
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  function outcome(name) {
    const text = readFileSync(`${path(name)}.outcome`, "utf8");
    if (!text.startsWith("{")) throw new Error(`The script failed: ${text}`);
    const { f, predicted, agrees } = JSON.parse(text);
    return { f, agrees, predicted: predicted.map((codes) => String.fromCodePoint(...codes)) };
  }

  function expectAgreement(name) {
    const model = models.get(name);
    const x = usableRows(scenes.get(name));
    const theirs = outcome(name);
    const f = model.decisionValues(x);
    const unit = model.scaling.target?.scale ?? 1;
    expect(theirs.f).toHaveLength(f.length);
    expect(theirs.agrees).toBe(true);
    expect(Math.max(...f.map((value, at) => Math.abs(value - theirs.f[at]))) / unit).toBeLessThan(AGREEMENT);

    const machines = model.machines.length;
    const { type } = model.parameters;
    for (const [row, label] of model.predict(x).entries()) {
      const found = theirs.predicted[row];
      // On the boundary, rounding decides.
      const isClear = f
        .subarray(row * machines, (row + 1) * machines)
        .every((value) => Math.abs(value) > AGREEMENT);
      if (type.endsWith("regression")) expect(Math.abs(label - found) / unit).toBeLessThan(AGREEMENT);
      else if (isClear)
        expect(type === "one-classification" ? found.toLowerCase() : found).toBe(String(label));
    }
  }

  test.each(compared)("gives our f and predictions: %s", expectAgreement);

  test("prints the lecture's table for the cats", () => {
    outcome("lecture");
    expect(readFileSync(`${path("lecture")}.printed`, "utf8")).toMatch(/F +33 +8\n *M +14 +89/);
  });

  test.each(prepared)("prepares and predicts the training file again: %s", (name) => {
    expect(outcome(name).agrees).toBe(true);
  });

  test("ends where LIBSVM cannot reach the model, and says so before and after", () => {
    expect(script("out of reach").text).toContain("LIBSVM rounds K");
    expect(outcome("out of reach").agrees).toBe(false);
    expect(readFileSync(`${path("out of reach")}.printed`, "utf8")).toContain("did NOT reach");
  });

  test("runs the sigmoid, and says that it may differ", () => {
    expect(outcome("sigmoid").f).toHaveLength(144);
    expect(script("sigmoid").text).toContain("not convex");
  });

  test("takes the middle of a range of optimal f, or says that it may not", () => {
    if (tool === "R") expectAgreement("undetermined");
    else expect(script("undetermined").caveats).toEqual([expect.stringContaining("a range of f is optimal")]);
  });

  test.each(beyondE1071.map(([name]) => name))("gives %s, or says that it cannot", (name) => {
    if (tool !== "R") return expectAgreement(name);
    expect(outcome(name).agrees).toBe(false);
    expect(script(name).caveats[0]).toMatch(/^e1071 takes no/);
  });

  test("gives the truncated Gaussian, or says that it cannot", () => {
    if (tool !== "R") return expectAgreement("truncated");
    expect(outcome("truncated").agrees).toBe(false);
    expect(script("truncated").text).toContain("e1071 has no truncated Gaussian");
  });
});
