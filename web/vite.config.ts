import { fileURLToPath } from "node:url";
import { build, defineConfig, type Plugin, type Rolldown, type UserConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

/** All of the code runs inside one named function, whose text "Download this playground" writes out. */
const output = { postBanner: '(function svmPlaygroundCode(){"use strict";', postFooter: "})();" };

const SCRIPT: UserConfig["build"] = {
  // An entry without exports, so that the classic script defines no global.
  lib: {
    entry: here("src/app/script.ts"),
    formats: ["iife"],
    name: "SvmPlayground",
    fileName: () => "svm-playground.js",
  },
};

/** Replaces the worker's module with one function that refers to nothing outside itself. */
const selfContainedWorker: Plugin = {
  name: "self-contained-worker",
  enforce: "pre",
  async load(entry) {
    if (!entry.endsWith("/src/app/worker.ts")) return null;
    const [{ output }] = (await build({
      configFile: false,
      logLevel: "warn",
      build: { write: false, minify: false, lib: { entry, formats: ["iife"], name: "serve" } },
    })) as Rolldown.RolldownOutput[];
    return `export default function (endpoint) {\n${output[0].code}\nserve(endpoint);\n}`;
  },
};

/** Writes `svm-playground/element`: the classic script, and an export of the class that it defines. */
const moduleForm: Plugin = {
  name: "module-form",
  generateBundle(_, bundle) {
    const { code } = bundle["svm-playground.js"] as Rolldown.OutputChunk;
    const source = `${code}\nexport const SvmPlayground = customElements.get("svm-playground");\n`;
    this.emitFile({ type: "asset", fileName: "element.js", source });
  },
};

/** The mode `script` builds the element alone; any other builds the page. */
export default defineConfig(({ mode }) => ({
  root: here("."),
  plugins: [selfContainedWorker, mode === "script" ? moduleForm : viteSingleFile()],
  build: {
    outDir: here("../dist"),
    emptyOutDir: false,
    modulePreload: false,
    rolldownOptions: { output },
    ...(mode === "script" && SCRIPT),
  },
}));
