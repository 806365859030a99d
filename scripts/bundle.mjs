// The steps that turn the compiled engine and the TypeScript into dist/.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { build } from "vite";
import { licenceComment } from "./licences.mjs";
import { root } from "./shell.mjs";
import { packed } from "./xz.mjs";

/**
 * Moves the byte after each local.get, local.set and local.tee to the end, last first. Much code differs only in the
 * numbers of its locals, and then packs 6% smaller. It need not parse anything for wasm/src/unpack.ts to undo it.
 */
function withLocalsApart(wasm) {
  const moved = new Uint8Array(wasm.length);
  for (let at = 0, front = 0, back = wasm.length; at < wasm.length; ) {
    const byte = wasm[at++];
    moved[front++] = byte;
    if (byte >= 0x20 && byte <= 0x22 && at < wasm.length) moved[--back] = wasm[at++];
  }
  return moved;
}

/**
 * The engine travels as text inside the JavaScript, so that nobody has a .wasm file to find. The page has it packed as
 * small as it goes, for its size limit. The library has it deflated, which is quicker to unpack.
 */
export function embedEngine() {
  const wasm = readFileSync(join(root, "wasm/generated/engine.wasm"));
  const texts = {
    binary: packed("engine", withLocalsApart(wasm)),
    deflated: deflateRawSync(wasm, { level: 9 }).toString("base64"),
  };
  for (const [name, text] of Object.entries(texts)) {
    writeFileSync(join(root, `wasm/generated/${name}.js`), `export default "${text}";\n`);
    writeFileSync(
      join(root, `wasm/generated/${name}.d.ts`),
      "declare const text: string;\nexport default text;\n",
    );
  }
}

/** Writes index.html, svm-playground.js and element.js. */
export async function bundlePage() {
  await build({ configFile: join(root, "web/vite.config.ts"), logLevel: "warn" });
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
