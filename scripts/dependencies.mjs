import { statSync } from "node:fs";
import { join } from "node:path";
import { root, run, stop } from "./shell.mjs";

if (process.platform === "win32") {
  stop(
    "The build does not run on Windows itself. Run this command inside WSL (https://learn.microsoft.com/windows/wsl), " +
      "or use a release's index.html or npm archive, which need no build.",
  );
}

const changed = (file) => statSync(join(root, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;

// npm writes its own copy of the lock file at the end of an install.
if (changed("node_modules/.package-lock.json") < changed("package-lock.json")) {
  run("npm", ["ci", "--include=dev", "--no-audit", "--no-fund"]);
}
