// Runs every check, or only those named: npm test -- biome unit
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { installBrowsers } from "./browsers.mjs";
import { condaEnvironment } from "./conda.mjs";
import { clangFormat, clangTidy } from "./lint-cpp.mjs";
import { findProgram, root, run } from "./shell.mjs";
import { compile, toolchain } from "./toolchain.mjs";

function runWithBrowsers(...command) {
  installBrowsers();
  run("npx", command);
}

function lintWorkflows() {
  const program =
    findProgram("actionlint") ?? join(condaEnvironment("actionlint", ["actionlint=1.7"]), "bin/actionlint");
  const workflows = readdirSync(join(root, ".github/workflows")).map((file) => `.github/workflows/${file}`);
  run(program, workflows);
}

/** The unit tests that try many random or large inputs. They take two thirds of the time, so `test:quick` leaves them out. */
const SLOW_TESTS = [
  ...["optimality", "table-properties", "wide", "corners", "memory", "field"].map((name) => `wasm/${name}`),
  ...["marking-properties", "link"].map((name) => `web/${name}`),
].map((name) => `tests/${name}.test.ts`);

const checks = {
  biome: () => run("npx", ["biome", "check", "--error-on-warnings"]),
  actionlint: lintWorkflows,
  "clang-format": () => clangFormat("--dry-run", "--Werror"),
  build: () => run(process.execPath, ["scripts/build.mjs"]),
  tsc: () => run("npx", ["tsc"]),
  doctest: () =>
    run(toolchain().ctest, ["--test-dir", compile("sanitized"), "--output-on-failure", "--no-tests=error"]),
  unit: () =>
    run("npx", [
      "vitest",
      "run",
      "tests/wasm",
      "tests/web",
      ...SLOW_TESTS.map((file) => `--exclude=${file}`),
    ]),
  "slow-unit": () => run("npx", ["vitest", "run", ...SLOW_TESTS]),
  package: () => runWithBrowsers("vitest", "run", "tests/package"),
  playwright: () => runWithBrowsers("playwright", "test"),
  "clang-tidy": clangTidy,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(checks);
const unknown = names.find((name) => !Object.hasOwn(checks, name));
if (unknown)
  throw new Error(`There is no check "${unknown}". Choose from ${Object.keys(checks).join(", ")}.`);

const failed = [];
for (const name of names) {
  console.log(`\n== ${name}`);
  try {
    await checks[name]();
  } catch (error) {
    console.error(error.message);
    failed.push(name);
    // The checks that follow would test an older build.
    if (name === "build") break;
  }
}
console.log(failed.length > 0 ? `\nFailed: ${failed.join(", ")}` : `\nPassed: ${names.join(", ")}`);
process.exitCode = failed.length > 0 ? 1 : 0;
