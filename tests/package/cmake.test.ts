import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { output, root, run } from "../../scripts/shell.mjs";
import { compile, toolchain } from "../../scripts/toolchain.mjs";
import { examples, scratchFolder } from "./consumer.ts";

const cwd = scratchFolder();

const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

// A program that asks for an earlier release gets this one, which has the package's version.
const project = `cmake_minimum_required(VERSION 3.20)
project(example CXX)
find_package(svm 0.1 REQUIRED)
find_package(svm ${version} EXACT REQUIRED)
add_executable(example example.cpp)
target_link_libraries(example PRIVATE svm::svm)
`;

test("the C++ reference's example builds against the installed package, and runs", {
  timeout: 1_200_000,
}, () => {
  const { cmake, settings } = toolchain();
  const prefix = join(cwd, "installed");
  output(cmake, ["--install", compile("native"), "--prefix", prefix]);

  const [example] = examples("docs/cpp.md", "cpp");
  writeFileSync(join(cwd, "example.cpp"), example);
  writeFileSync(join(cwd, "CMakeLists.txt"), project);
  output(cmake, ["-B", "build", ...settings, `-DCMAKE_PREFIX_PATH=${prefix}`], {
    cwd,
  });
  run(cmake, ["--build", "build"], { cwd });

  const [printed] = examples("docs/cpp.md", "text");
  expect(output(join(cwd, "build/example"))).toBe(printed.trim());
});
