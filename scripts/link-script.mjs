// Joins the bundler's chunks into the playground's one script, which holds what the page and its worker share once.
import { minifySync } from "vite";
import { licenceComment } from "./licences.mjs";

/** The page imports its worker under this name, which is also that of the worker's function in the script. */
export const WORKER = "svmPlaygroundWorker";

/** A chunk as the body of a function, which takes its imports from `$shared` and returns its exports. */
function bodyOf({ code }) {
  const pairs = (list, write) =>
    list.split(",").map((item) => {
      const [name, alias = name] = item.trim().split(" as ");
      return write(name, alias);
    });
  return code
    .replace(new RegExp(`^import (\\S+) from "${WORKER}";$`, "m"), (_, name) => `const ${name} = ${WORKER};`)
    .replace(
      /^import \{(.*)\} from "\..*";$/m,
      (_, list) => `const {${pairs(list, (name, alias) => `${name}: ${alias}`)}} = $shared;`,
    )
    .replace(
      /^export \{(.*)\};$/m,
      (_, list) => `return {${pairs(list, (name, alias) => `${alias}: ${name}`)}};`,
    );
}

function minified(code) {
  const result = minifySync("script.js", `"use strict";${code}`, {
    compress: { target: "es2022" },
    codegen: { asciiOnly: true },
  });
  if (result.errors.length) throw new Error(result.errors[0].codeframe ?? result.errors[0].message);
  return result.code.replace(/^["`]use strict["`];/, "");
}

/**
 * A host page that declares no charset has its scripts read as Windows-1252. The minifier escapes all but tagged
 * templates, whose raw text a tag could read. Lit's tags do not.
 */
function inAscii(code) {
  const raw = code.match(/String\.raw`[^`]*[\u0080-\uffff]/);
  if (raw) throw new Error(`A raw template would show the escape of its last character: ${raw[0]}`);
  return code.replace(/[^\t\n -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/**
 * All of the code and its licences are inside one named function, whose text the page writes out to save itself.
 * The worker is one function too, which refers to nothing outside itself. The page calls it for the shared modules.
 */
export function linkScript(chunks) {
  const [page, worker] = ["script", "worker"].map((name) => chunks.find((chunk) => chunk.name === name));
  const [common, ...others] = chunks.filter((chunk) => !chunk.isEntry);
  if (others.length) throw new Error("A dynamic import has made a chunk that one script cannot load.");
  const serve = minified(`function ${WORKER}(endpoint, sharedOnly) {
    const $shared = (function () {${bodyOf(common)}})();
    function own() {${bodyOf(worker)}}
    return sharedOnly ? $shared : own().default(endpoint);
  }`);
  const main = minified(`(function ($shared) {${bodyOf(page)}})(${WORKER}(undefined, true));`);
  // app/unpacker.ts finds the worker's code between these two comments.
  const code = inAscii(`/* The worker */${serve}/* The page */${main}`);
  const licences = licenceComment(chunks.flatMap(({ moduleIds }) => moduleIds));
  const script = `(function svmPlaygroundCode(){"use strict";\n${licences}\n${code}\n})();`;
  // Either of these would derail a <script> element.
  return script.replace(/<(?=\/script|!--)/gi, "\\x3C");
}
