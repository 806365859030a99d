import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig, type Plugin } from "vite";
import { linkScript, WORKER } from "../scripts/link-script.mjs";
import { mathsFont } from "../scripts/maths-font.mjs";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

/** Writes the element's script, the same as a module that exports its class, and the page that holds it. */
const oneScript: Plugin = {
  name: "one-script",
  enforce: "pre",
  resolveId: (id, importer) =>
    id === "./worker.ts" && importer?.includes("/src/app/") ? { id: WORKER, external: true } : null,
  generateBundle(_, bundle) {
    const script = linkScript(Object.values(bundle).filter(({ type }) => type === "chunk"));
    for (const name of Object.keys(bundle)) delete bundle[name];
    const shell = readFileSync(here("index.html"), "utf8");
    const files = {
      "svm-playground.js": script,
      "element.js": `${script}\nexport const SvmPlayground = customElements.get("svm-playground");\n`,
      "index.html": shell.replace(/<script.*script>/, () => `<script type="module">${script}</script>`),
    };
    for (const [fileName, source] of Object.entries(files))
      this.emitFile({ type: "asset", fileName, source });
  },
};

export default defineConfig({
  root: here("."),
  plugins: [oneScript, mathsFont],
  build: {
    outDir: here("../dist"),
    emptyOutDir: false,
    // The script is minified once it is whole.
    minify: false,
    cssMinify: true,
    lib: { entry: [here("src/app/script.ts"), here("src/app/worker.ts")], formats: ["es"] },
    // Inlining constants would copy the engine, which is one.
    rolldownOptions: { optimization: { inlineConst: false }, checks: { pluginTimings: false } },
  },
});
