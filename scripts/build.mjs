// Writes dist/. It can leave out the C++ (--skip-engine), the page (--skip-page) or the declarations (--skip-types).
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { bundleLibrary, bundleMarking, bundlePage, embedEngine } from "./bundle.mjs";
import { packPage } from "./pack-page.mjs";
import { root, run } from "./shell.mjs";
import { compile } from "./toolchain.mjs";

const pageLimit = 600_000;

function checkPageSize() {
  const size = gzipSync(readFileSync(join(root, "dist/index.html")), { level: 9 }).length;
  const report = `dist/index.html is ${Math.ceil(size / 1000)} kB gzipped; the limit is ${pageLimit / 1000} kB.`;
  if (size > pageLimit) throw new Error(report);
  console.error(report);
}

const flag = { type: "boolean" };
const { values: flags } = parseArgs({
  options: { "skip-engine": flag, "skip-page": flag, "skip-types": flag },
});

if (!flags["skip-engine"]) compile("wasm");
embedEngine();
if (!flags["skip-page"]) {
  rmSync(join(root, "dist"), { recursive: true, force: true });
  await bundlePage();
  await packPage();
  checkPageSize();
  if (!flags["skip-types"]) run("npx", ["tsc", "-p", "tsconfig.types.json"]);
}
await bundleLibrary();
await bundleMarking();
