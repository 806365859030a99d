import { fileURLToPath } from "node:url";
import { build, defineConfig, type Plugin, type Rolldown, type UserConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

const library = (entry: string, format: "es" | "iife", file: string): UserConfig["build"] => ({
  lib: { entry: here(entry), formats: [format], name: "SvmPlayground", fileName: () => file },
});

const LIBRARIES: Record<string, UserConfig["build"]> = {
  // An entry without exports, so that the classic script defines no global.
  script: library("src/script.ts", "iife", "svm-playground.js"),
  element: library("src/element.ts", "es", "element.js"),
};

/** Replaces the worker's module with one function that refers to nothing outside itself. */
const selfContainedWorker: Plugin = {
  name: "self-contained-worker",
  enforce: "pre",
  async load(entry) {
    if (!entry.endsWith("/src/engine/worker.ts")) return null;
    const [{ output }] = (await build({
      configFile: false,
      logLevel: "warn",
      build: { write: false, minify: false, lib: { entry, formats: ["iife"], name: "serve" } },
    })) as Rolldown.RolldownOutput[];
    return `export default function (endpoint) {\n${output[0].code}\nserve(endpoint);\n}`;
  },
};

/** The modes `script` and `element` build the element alone; any other builds the page. */
export default defineConfig(({ mode }) => ({
  root: here("."),
  plugins: [selfContainedWorker, mode in LIBRARIES ? [] : viteSingleFile()],
  build: { outDir: here("../dist"), emptyOutDir: false, modulePreload: false, ...LIBRARIES[mode] },
}));
