// Writes dist/index.html, dist/svm-playground.js and dist/element.js, or only the modes named as arguments.
import { fileURLToPath } from "node:url";
import { build } from "vite";

const configFile = fileURLToPath(new URL("../web/vite.config.ts", import.meta.url));
const named = process.argv.slice(2);

for (const mode of named.length ? named : ["page", "script", "element"]) {
  await build({ configFile, mode, logLevel: "warn" });
}
