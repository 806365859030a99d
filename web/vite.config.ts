import { fileURLToPath } from "node:url";
import { defineConfig, type UserConfig } from "vite";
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

/** The modes `script` and `element` build the element alone; any other builds the page. */
export default defineConfig(({ mode }) => ({
  root: here("."),
  plugins: mode in LIBRARIES ? [] : [viteSingleFile()],
  // From file:// and in a sandboxed frame, only a classic worker starts.
  worker: { format: "iife" },
  build: { outDir: here("../dist"), emptyOutDir: false, modulePreload: false, ...LIBRARIES[mode] },
}));
