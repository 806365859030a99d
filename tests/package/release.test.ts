import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { root } from "../../scripts/shell.mjs";

const read = (file) => readFileSync(join(root, file));
const { version } = JSON.parse(read("package.json"));
const release = (tag) =>
  spawnSync(process.execPath, ["scripts/release.mjs", tag], { cwd: root, encoding: "utf8" });

test("a release has the page, the script, a zip of both and the npm archive", { timeout: 120_000 }, () => {
  expect(release(`v${version}`).status).toBe(0);
  expect(readdirSync(join(root, "build/release")).sort()).toEqual([
    "index.html",
    `svm-playground-${version}.tgz`,
    `svm-playground-${version}.zip`,
    "svm-playground.js",
  ]);
  const zipped = unzipSync(read(`build/release/svm-playground-${version}.zip`));
  for (const file of ["index.html", "svm-playground.js"])
    expect(read(`dist/${file}`).equals(zipped[`svm-playground/${file}`])).toBe(true);
});

test("a tag that is not the package's version makes no release", () => {
  expect(release("v99.0.0")).toMatchObject({ status: 1, stderr: expect.stringContaining("v99.0.0") });
});

const ENGINE = ["Mozilla Public License", "Emscripten authors", "Rich Felker", "Matthew Holt"];
// The last is bundled only into the worker.
const PAGE = [...ENGINE, "STIX Fonts Project Authors", "Google LLC", "Preact Team", "== d3-contour "];

test.each([
  ["index.html", PAGE],
  ["svm-playground.js", PAGE],
  ["element.js", PAGE],
  ["lib/index.js", ENGINE],
])("%s carries the notices of what it holds", (file, holders) => {
  const [notices] = String(read(`dist/${file}`)).match(/\/\*! Licences[\s\S]*?\*\//);
  expect(holders.filter((holder) => !notices.includes(holder))).toEqual([]);
});
