// How long the package's command takes to mark a class, from starting Node to the last line of the CSV.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { range } from "d3-array";
import { randomLcg } from "d3-random";
import Papa from "papaparse";
import { root } from "../../scripts/shell.mjs";
import { atMost } from "./targets.mjs";

/** Tasks like those of the built-in lessons. Any permitted answer solves the last, which tests the marks. */
const TASKS = [
  [
    { dataset: "outlier", options: { kernel: "linear" } },
    { margin: { min: 0.45 }, errors: { max: 1 } },
  ],
  [{ dataset: "moons", size: 150, noise: 0.55, holdout: 0.4 }, { heldOutErrors: { max: 3 } }],
  [{ dataset: "cats", options: { cross: 10 } }, { validationErrors: { max: 30 } }],
  [{ dataset: "spirals" }, { errors: 0, supportVectors: { max: 60 } }],
  [{ dataset: "checkerboard" }, { points: 320 }],
];

export const markingGroup = {
  name: "marking",
  title: "Marking a class with the command",
  task: "marking",
  targets: [atMost(5, "slowest", "seconds", " s")],
  cases: [{ name: "120 sheets of five tasks", sheets: 120 }],
};

export function marking({ sheets }, { seed }) {
  const random = randomLcg(seed);
  const lesson = {
    title: "Homework",
    steps: TASKS.map(([scene, check], at) => {
      return {
        title: `Task ${at + 1}`,
        text: "",
        ask: "",
        scene: { ...scene, controls: ["cost", "gamma"] },
        check,
      };
    }),
  };
  const answer = ([scene], at) => {
    const options = { ...scene.options, cost: 10 ** (4 * random() - 1), gamma: 10 ** (3 * random() - 1) };
    return { step: String(at + 1), title: `Task ${at + 1}`, scene: { ...scene, options } };
  };
  const folder = mkdtempSync(join(tmpdir(), "svm-class-"));
  try {
    mkdirSync(join(folder, "answers"));
    writeFileSync(join(folder, "lesson.json"), JSON.stringify(lesson));
    for (const at of range(sheets)) {
      const sheet = {
        version: 2,
        lesson: "Homework",
        id: "Homework",
        student: `s${at}`,
        answers: TASKS.map(answer),
      };
      writeFileSync(join(folder, `answers/${at}.json`), JSON.stringify(sheet));
    }
    const command = [join(root, "scripts/command.mjs"), "mark", "lesson.json", "answers"];
    const start = performance.now();
    const csv = execFileSync(process.execPath, command, { cwd: folder, encoding: "utf8" });
    const seconds = (performance.now() - start) / 1000;
    const rows = Papa.parse(csv.trim(), { header: true }).data;
    const marked = rows.filter((row) => row.total !== "" && row["5. Task 5"] === "1").length;
    return {
      cells: { seconds },
      seconds,
      fault: marked !== sheets && `${marked} sheets were marked rightly`,
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
