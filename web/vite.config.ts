import { fileURLToPath } from "node:url";
import { build, defineConfig, type Plugin, type Rolldown, type UserConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { licenceComment } from "../scripts/licences.mjs";
import { mathsFont } from "../scripts/maths-font.mjs";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

/** What goes into the page without being one of its modules: the worker's own modules. */
const inlined: string[] = [];

/** All of the code and its licences are inside one named function, whose text the page writes out to save itself. */
const output = {
  charset: "ascii" as const,
  postBanner: ({ moduleIds }: Rolldown.RenderedChunk) =>
    `(function svmPlaygroundCode(){"use strict";\n${licenceComment([...moduleIds, ...inlined])}`,
  postFooter: "})();",
};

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
    inlined.push(...output[0].moduleIds);
    return `export default function (endpoint) {\n${output[0].code}\nreturn serve(endpoint);\n}`;
  },
};

/**
 * A host page that declares no charset has its scripts read as Windows-1252. The bundler escapes all but tagged
 * templates, whose raw text a tag could read. Lit's tags do not.
 */
const asciiOnly: Plugin = {
  name: "ascii-only",
  generateBundle(_, bundle) {
    const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
    for (const chunk of Object.values(bundle)) {
      if (chunk.type !== "chunk") continue;
      const raw = chunk.code.match(/String\.raw`[^`]*[\u0080-\uffff]/);
      if (raw) this.error(`A raw template would show the escape of its last character: ${raw[0]}`);
      chunk.code = chunk.code.replace(/[^\t\n -~]/g, escaped);
    }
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
  plugins: [selfContainedWorker, mathsFont, asciiOnly, mode === "script" ? moduleForm : viteSingleFile()],
  build: {
    outDir: here("../dist"),
    emptyOutDir: false,
    modulePreload: false,
    rolldownOptions: { output, checks: { pluginTimings: false } },
    ...(mode === "script" && SCRIPT),
  },
}));
