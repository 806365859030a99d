import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { conda, condaEnvironment } from "./conda.mjs";
import { output, root, run } from "./shell.mjs";
import { configure, toolchain } from "./toolchain.mjs";

const version = "21.1.8";

/** Each release formats and warns a little differently, so the version is pinned wherever conda can supply it. */
function clangTool(name) {
  if (!conda) return name;
  return join(
    condaEnvironment("clang-tools-21", [`clang-tools=${version}`, `clang=${version}`]),
    "bin",
    name,
  );
}

function filesIn(folders, pattern) {
  const paths = (folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((file) => join(folder, file));
  return folders.flatMap(paths).filter((path) => pattern.test(path));
}

export function clangFormat(...flags) {
  run(clangTool("clang-format"), [...flags, ...filesIn(["core", "wasm/bindings", "tests"], /\.(cpp|h)$/)]);
}

/** clang-tidy's arguments for each unit that a build compiles. A unit includes a whole folder's sources. */
function units(variant, flags = []) {
  const folder = configure(variant);
  const commands = JSON.parse(readFileSync(join(folder, "compile_commands.json"), "utf8"));
  const files = commands.map(({ file }) => file).filter((file) => !file.includes("/_deps/"));
  return files.map((file) => [file, "-p", folder, ...flags.map((flag) => `--extra-arg-before=${flag}`)]);
}

export async function clangTidy() {
  const program = clangTool("clang-tidy");
  const flags = [
    "--quiet",
    "--warnings-as-errors=*",
    "--checks=-bugprone-suspicious-include",
    "--header-filter=/(core|wasm/bindings|tests)/",
  ];
  // em++ adds the wasm target and its headers by itself, so the compile commands do not show them.
  const hidden = output("em++", ["--cflags", "-msimd128", "-msse4.2", "-fwasm-exceptions"], {
    env: toolchain().env,
  });
  const bindings = units("wasm", [...hidden.split(" "), "-Wno-unused-command-line-argument"]).filter(
    ([file]) => file.includes("/build/wasm/wasm/"),
  );
  const jobs = [...bindings, ...units("sanitized")];

  const failed = [];
  async function work() {
    for (let job = jobs.shift(); job; job = jobs.shift()) {
      const child = spawn(program, [...flags, ...job], {
        cwd: root,
        stdio: "inherit",
      });
      const [status] = await once(child, "exit");
      if (status !== 0) failed.push(job[0]);
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failed.length > 0) throw new Error(`clang-tidy found faults in ${failed.join(", ")}.`);
}
