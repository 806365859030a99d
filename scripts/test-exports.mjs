// Runs the exported scripts in real R and real scikit-learn. It needs a built engine, as `npm test` leaves it.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { condaEnvironment } from "./conda.mjs";
import { root, run, withPath } from "./shell.mjs";

if (!existsSync(join(root, "wasm/generated"))) run(process.execPath, ["scripts/build.mjs"]);
const prefix = condaEnvironment("exports", ["r-e1071", "scikit-learn", "pandas"]);
run("npx", ["vitest", "run", "--config", "tests/exports/vitest.config.ts", ...process.argv.slice(2)], {
  env: withPath(join(prefix, "bin")),
});
