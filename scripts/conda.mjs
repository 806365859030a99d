import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { findProgram, run } from "./shell.mjs";

/** Tools live outside the clone, so that a second clone reuses them. */
export const cacheFolder = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "svm-playground");

export const conda = findProgram("micromamba", "mamba", "conda");

/** Calls `install(folder)` unless an earlier call with the same `recipe` ran to its end. */
export function installOnce(name, recipe, install) {
  const folder = join(cacheFolder, name);
  const receipt = join(folder, ".installed");
  if (existsSync(receipt) && readFileSync(receipt, "utf8") === recipe) return folder;

  console.error(`Installing ${recipe} in ${folder}. This happens once.`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(cacheFolder, { recursive: true });
  install(folder);
  writeFileSync(receipt, recipe);
  return folder;
}

/** The prefix of an environment that holds these conda-forge packages. */
export function condaEnvironment(name, packages) {
  return installOnce(name, packages.join(" "), (prefix) => {
    if (!conda)
      throw new Error(`Install micromamba, mamba or conda: ${packages.join(", ")} come through it.`);
    run(conda, ["create", "-qy", "-p", prefix, "--override-channels", "-c", "conda-forge", ...packages]);
  });
}
