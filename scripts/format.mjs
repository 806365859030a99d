import { clangFormat } from "./lint-cpp.mjs";
import { run } from "./shell.mjs";

clangFormat("-i");
run("npx", ["biome", "check", "--write"]);
