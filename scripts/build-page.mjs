// Writes the page and the element into dist/, or only the mode named as an argument.
import { fileURLToPath } from "node:url";
import { build } from "vite";

const configFile = fileURLToPath(new URL("../web/vite.config.ts", import.meta.url));
const named = process.argv.slice(2);

for (const mode of named.length ? named : ["page", "script"]) {
  await build({ configFile, mode, logLevel: "warn" });
}
