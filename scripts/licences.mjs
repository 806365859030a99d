// Gathers the licence notices of everything that a bundle holds, as a comment to go inside it.
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { output, root } from "./shell.mjs";
import { toolchain } from "./toolchain.mjs";

const read = (...path) => readFileSync(join(...path), "utf8");

function packageNotice(folder) {
  const { name, version, license, author } = JSON.parse(read(folder, "package.json"));
  const files = readdirSync(folder).filter((file) => /^(licen[sc]e|copying|notice)/i.test(file));
  const title = `${name} ${version}`;
  if (files.length) return [title, files.map((file) => read(folder, file)).join("\n")];
  if (!license) throw new Error(`${name} is bundled, but states no licence.`);
  return [title, `By ${author?.name ?? author ?? "its authors"}, under the ${license} licence.`];
}

let engineNotices;

/** What Emscripten links into the engine. Eigen's and LLVM's licences ask for no more than these sentences. */
function findEngineNotices() {
  const emscripten = output("em-config", ["EMSCRIPTEN_ROOT"], { env: toolchain().env });
  return [
    [
      "Eigen",
      "Under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/). Its source is at https://gitlab.com/libeigen/eigen.",
    ],
    [
      "libc++, libc++abi, libunwind and compiler-rt, from the LLVM Project",
      "Under the Apache License 2.0 with LLVM Exceptions (https://llvm.org/LICENSE.txt).",
    ],
    ["Emscripten", read(emscripten, "LICENSE")],
    ["musl", read(emscripten, "system/lib/libc/musl/COPYRIGHT")],
  ];
}

/** In ASCII, and with nothing that would end a comment or a script element. */
const inert = (text) =>
  text
    .replaceAll("©", "(c)")
    .replace(/[“”]/g, '"')
    .normalize("NFKD")
    .replace(/[^\n -~]/g, "")
    .replace(/\*(?=\/)|<(?=[/!]|script)/gi, "$& ");

const listed = (notices) =>
  inert(notices.map(([title, notice]) => `== ${title} ==\n\n${notice.trim()}`).join("\n\n"));

/** `modules` are the paths of a bundle's modules, and of any other files that went into it. */
export function packageNotices(modules) {
  const folders = modules.flatMap((path) => path.match(/^[^\0]*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  return listed([...new Set(folders.map((folder) => resolve(root, folder)))].sort().map(packageNotice));
}

/** For a bundle that holds the engine. */
export function licenceComment(modules) {
  engineNotices ??= findEngineNotices();
  const own = listed([["SVM Playground", read(root, "LICENSE")]]);
  return `/*! Licences\n\n${own}\n\n${packageNotices(modules)}\n\n${listed(engineNotices)}\n*/`;
}
