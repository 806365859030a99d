// The steps that turn the compiled engine and the TypeScript into dist/.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { licenceComment } from "./licences.mjs";
import { root } from "./shell.mjs";

/** The engine travels as text inside the JavaScript, so that nobody has a .wasm file to find. */
export function embedEngine() {
  const text = readFileSync(join(root, "wasm/generated/engine.wasm.xz"), "base64");
  writeFileSync(join(root, "wasm/generated/binary.js"), `export default "${text}";\n`);
  writeFileSync(
    join(root, "wasm/generated/binary.d.ts"),
    "declare const binary: string;\nexport default binary;\n",
  );
}

/** Writes index.html, svm-playground.js and element.js. */
export async function bundlePage() {
  for (const mode of ["page", "script"]) {
    await build({ configFile: join(root, "web/vite.config.ts"), mode, logLevel: "warn" });
  }
}

async function bundleModule(entry, outDir, fileName) {
  await build({
    root,
    configFile: false,
    logLevel: "warn",
    build: {
      outDir,
      emptyOutDir: false,
      target: "es2022",
      minify: false,
      rolldownOptions: { output: { postBanner: ({ moduleIds }) => licenceComment(moduleIds) } },
      lib: { entry, formats: ["es"], fileName },
    },
  });
}

export const bundleLibrary = () => bundleModule("wasm/src/index.ts", "dist/lib", "index");

/** The page's own marking, for `svm-playground mark`. */
export const bundleMarking = () =>
  bundleModule("web/src/features/lessons/marking/mark-files.ts", "dist", "marking");
