// Checks the playground against other tools: R and scikit-learn, the textbook's data, Quarto and Jupyter.
// It needs a build, as `npm test` leaves it.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { installBrowsers } from "./browsers.mjs";
import { condaEnvironment } from "./conda.mjs";
import { root, run, withPath } from "./shell.mjs";

if (!existsSync(join(root, "dist/index.html"))) run(process.execPath, ["scripts/build.mjs"]);
const prefix = condaEnvironment("exports", ["r-e1071", "scikit-learn", "pandas"]);
const env = withPath(join(prefix, "bin"));
const filters = process.argv.slice(2);

run("npx", ["vitest", "run", "--config", "tests/exports/vitest.config.ts", "--passWithNoTests", ...filters], {
  env,
});
installBrowsers();
run(
  "npx",
  [
    "playwright",
    "test",
    "--config",
    "tests/exports/playwright.config.ts",
    "--pass-with-no-tests",
    ...filters,
  ],
  { env },
);
