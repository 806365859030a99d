import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { pythonScript } from "../../web/src/features/export/python.ts";
import { rScript } from "../../web/src/features/export/r.ts";
import { resolveScene } from "../../web/src/scene/resolve.ts";
import { withOptions } from "../../web/src/scene/scene.ts";
import { train, usableRows } from "../web/export-models.ts";
import { cases, cats, edit, iris } from "./cases.ts";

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
scenes.set("sigmoid", sceneOf(cats, { kernel: "sigmoid" }));
scenes.set("truncated", sceneOf(cats, { kernel: "truncated-radial", degree: 3 }));
const models = new Map([...scenes].map(([name, scene]) => [name, train(scene)]));

describe.each([
  { tool: "R", write: rScript, extension: "R", program: "Rscript" },
  { tool: "scikit-learn", write: pythonScript, extension: "py", program: "python" },
])("$tool", ({ tool, write, extension, program }) => {
  const folder = mkdtempSync(join(tmpdir(), "svm-exports-"));
  const path = (name) => join(folder, `case${[...scenes.keys()].indexOf(name)}.${extension}`);
  const script = (name) => write(scenes.get(name), models.get(name));

  beforeAll(() => {
    for (const name of scenes.keys()) writeFileSync(path(name), script(name).text);
    const env = { ...process.env, LC_ALL: process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8" };
    execFileSync(program, [`tests/exports/run.${extension}`, folder], { env });
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  function outcome(name) {
    const text = readFileSync(`${path(name)}.outcome`, "utf8");
    if (!text.startsWith("{")) throw new Error(`The script failed: ${text}`);
    const { f, predicted } = JSON.parse(text);
    return { f, predicted: predicted.map((codes) => String.fromCodePoint(...codes)) };
  }

  function expectAgreement(name) {
    const model = models.get(name);
    const x = usableRows(scenes.get(name));
    const theirs = outcome(name);
    const f = model.decisionValues(x);
    const unit = model.scaling.target?.scale ?? 1;
    expect(theirs.f).toHaveLength(f.length);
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

  test("runs the sigmoid, and says that it may differ", () => {
    expect(outcome("sigmoid").f).toHaveLength(144);
    expect(script("sigmoid").text).toContain("not convex");
  });

  test("takes the middle of a range of optimal f, or says that it may not", () => {
    if (tool === "R") expectAgreement("undetermined");
    else expect(script("undetermined").caveats).toEqual([expect.stringContaining("a range of f is optimal")]);
  });

  test("gives the truncated Gaussian, or says that it cannot", () => {
    if (tool !== "R") return expectAgreement("truncated");
    expect(outcome("truncated").f).toHaveLength(144);
    expect(script("truncated").text).toContain("e1071 has no truncated Gaussian");
  });
});
