// Installing from git needs dist/, and the package managers ask for it differently. npm runs `prepare` from the
// project that wants the package. pnpm runs `prepack`. Both first install this project's own dependencies, which runs
// `prepare` too, and should compile nothing.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { root, run, stop } from "./shell.mjs";

const {
  npm_command: command,
  npm_config_local_prefix: project = root,
  npm_config_global: global,
} = process.env;

// npm passes --global on to the install of this project's own dependencies, which then go astray.
if (global === "true" && !existsSync(resolve(root, "node_modules"))) {
  stop(
    "npm cannot install this package globally from its source. Install its archive instead: take " +
      "svm-playground-<version>.tgz from a release, or make it with `npm pack` in a clone, and give that file to " +
      "`npm install -g`.",
  );
}

// Packing has already run `prepack`.
const isBuilt = ["pack", "publish"].includes(command);
if (process.env.npm_lifecycle_event === "prepack" || !(isBuilt || resolve(project) === resolve(root))) {
  for (const script of ["scripts/dependencies.mjs", "scripts/build.mjs"]) {
    run(process.execPath, [script], { stdio: ["ignore", process.stderr, "inherit"] });
  }
}
