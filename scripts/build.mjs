// Writes dist/. With --skip-engine it keeps the engine in wasm/generated/; with --skip-page it stops at the library.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { gzipAsync } from "@gfx/zopfli";
import { build } from "vite";
import { root, run } from "./shell.mjs";
import { compile } from "./toolchain.mjs";

const pageLimit = 400_000;

const read = (file) => readFileSync(join(root, file));

/** The engine travels as text inside the JavaScript, so that nobody has a .wasm file to find. */
async function embedEngine() {
  // Zopfli's gzip is a twentieth smaller than zlib's, which the page's size limit needs.
  const packed = await gzipAsync(read("wasm/generated/engine.wasm"), { numiterations: 5 });
  const text = Buffer.from(packed).toString("base64");
  writeFileSync(join(root, "wasm/generated/binary.js"), `export default "${text}";\n`);
  writeFileSync(
    join(root, "wasm/generated/binary.d.ts"),
    "declare const binary: string;\nexport default binary;\n",
  );
}

async function bundleLibrary() {
  await build({
    root,
    configFile: false,
    logLevel: "warn",
    build: {
      outDir: "dist/lib",
      target: "es2022",
      minify: false,
      lib: { entry: "wasm/src/index.ts", formats: ["es"], fileName: "index" },
    },
  });
}

function checkPageSize() {
  const size = gzipSync(read("dist/index.html"), { level: 9 }).length;
  const report = `dist/index.html is ${Math.ceil(size / 1000)} kB gzipped; the limit is ${pageLimit / 1000} kB.`;
  if (size > pageLimit) throw new Error(report);
  console.error(report);
}

const { values: flags } = parseArgs({
  options: { "skip-engine": { type: "boolean" }, "skip-page": { type: "boolean" } },
});

if (!flags["skip-engine"]) compile("wasm");
await embedEngine();
if (!flags["skip-page"]) {
  rmSync(join(root, "dist"), { recursive: true, force: true });
  run(process.execPath, ["scripts/build-page.mjs"]);
  checkPageSize();
  run("npx", ["tsc", "-p", "tsconfig.types.json"]);
}
await bundleLibrary();
