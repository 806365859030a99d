import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "./shell.mjs";
import { toolchain } from "./toolchain.mjs";

/** A file's contents packed with xz, in base64. That is a fifth smaller than gzip, which the page's size limit needs. */
export function packed(name, contents) {
  const cwd = join(root, "build/packed");
  mkdirSync(cwd, { recursive: true });
  writeFileSync(join(cwd, name), contents);
  run(toolchain().cmake, [`-DFILE=${name}`, "-P", join(root, "scripts/xz.cmake")], { cwd });
  return readFileSync(join(cwd, `${name}.xz`), "base64");
}
