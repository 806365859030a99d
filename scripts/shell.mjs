import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** The full path of the first of these programs that is on the PATH. */
export function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** An environment whose PATH looks in these folders first. */
export function withPath(...folders) {
  return { ...process.env, PATH: [...folders, process.env.PATH].join(delimiter) };
}

/** Runs a program in the project's folder, and throws unless it succeeds. */
export function run(program, args = [], options = {}) {
  const result = spawnSync(program, args, { cwd: root, stdio: "inherit", encoding: "utf8", ...options });
  if (result.error) throw new Error(`Could not run ${program}: ${result.error.message}`);
  if (result.status !== 0) {
    throw new Error(
      `${[program, ...args].join(" ")} failed (${result.signal ?? `status ${result.status}`}).`,
    );
  }
  return result.stdout;
}

/** Runs a program as `run` does, and returns what it printed. */
export function output(program, args = [], options = {}) {
  return run(program, args, { stdio: ["ignore", "pipe", "inherit"], maxBuffer: Infinity, ...options }).trim();
}

/** Ends the script with a message for the person who ran it, and no stack trace. */
export function stop(message) {
  console.error(message);
  process.exit(1);
}
