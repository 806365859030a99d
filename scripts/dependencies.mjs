import { statSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "./shell.mjs";

const changed = (file) => statSync(join(root, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;

// npm writes its own copy of the lock file at the end of an install.
if (changed("node_modules/.package-lock.json") < changed("package-lock.json")) {
  run("npm", ["ci", "--include=dev", "--no-audit", "--no-fund"]);
}
