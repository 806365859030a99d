import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { conda, condaEnvironment, installOnce } from "./conda.mjs";
import { findProgram, output, root, run, withPath } from "./shell.mjs";

const emscripten = "4.0.9";
const BUILD_PACKAGES = ["eigen=5.0", "doctest=2.5", "cmake", "ninja"];
// Emscripten runs tsc to write the engine's types.
const npmPrograms = join(root, "node_modules/.bin");

function fromPath() {
  if (!findProgram("emcc") || !findProgram("cmake")) return undefined;
  const suitable = output("emcc", ["-dumpversion"]).localeCompare(emscripten, "en", { numeric: true }) >= 0;
  return suitable ? { env: withPath(npmPrograms) } : undefined;
}

function fromConda() {
  // conda-forge has no Emscripten for Linux on Arm.
  if (!conda || (process.platform === "linux" && process.arch !== "x64")) return undefined;
  const prefix = condaEnvironment(`emscripten-${emscripten}`, [
    `emscripten=${emscripten}`,
    ...BUILD_PACKAGES,
  ]);
  // The Binaryen that comes with that Emscripten is too old for its optimised links.
  const binaryen = condaEnvironment("binaryen-121", ["binaryen=121"]);
  return {
    // The prefix has a Node and a linker of its own, so only the wasm build gets it on the PATH.
    env: { ...withPath(npmPrograms, join(prefix, "bin")), EM_BINARYEN_ROOT: binaryen },
    ...buildTools(prefix),
  };
}

function buildTools(prefix) {
  return {
    cmake: join(prefix, "bin/cmake"),
    ctest: join(prefix, "bin/ctest"),
    settings: [
      "-GNinja",
      "-Wno-unused-cli",
      `-DCMAKE_MAKE_PROGRAM=${prefix}/bin/ninja`,
      `-DEigen3_DIR=${prefix}/share/eigen3/cmake`,
      `-Ddoctest_DIR=${prefix}/lib/cmake/doctest`,
    ],
  };
}

/** emsdk brings no CMake. Where conda is at hand, it supplies that and the libraries. */
function fromEmsdk() {
  try {
    const prefix = conda && condaEnvironment("cmake", BUILD_PACKAGES);
    if (!prefix) run("cmake", ["--version"], { stdio: "ignore" });
    const emsdk = installOnce(`emsdk-${emscripten}`, `emsdk ${emscripten}`, (folder) => {
      run("git", [
        "clone",
        "--depth=1",
        "-b",
        emscripten,
        "https://github.com/emscripten-core/emsdk",
        folder,
      ]);
      for (const step of ["install", "activate"]) run(join(folder, "emsdk"), [step, emscripten]);
    });
    return {
      env: withPath(npmPrograms, join(emsdk, "upstream/emscripten")),
      ...(prefix && buildTools(prefix)),
    };
  } catch (error) {
    throw new Error(
      `${error.message}\nInstall CMake and Emscripten ${emscripten} or later or, except for Linux on Arm, micromamba.`,
    );
  }
}

/** CMake with the settings that find the libraries, and `env`, in which Emscripten is on the PATH. */
export function toolchain() {
  return { cmake: "cmake", ctest: "ctest", settings: [], ...(fromPath() ?? fromConda() ?? fromEmsdk()) };
}

/** The builds of the C++, each in its own folder under build/. */
const variants = {
  wasm: ["-DCMAKE_BUILD_TYPE=Release", "-DSVM_TESTS=OFF"],
  sanitized: ["-DCMAKE_BUILD_TYPE=RelWithDebInfo", "-DSVM_SANITIZE=ON", "-DSVM_BENCH=ON"],
  native: ["-DCMAKE_BUILD_TYPE=Release", "-DSVM_TESTS=OFF", "-DSVM_BENCH=ON", "-DSVM_NATIVE=ON"],
};

/** Returns the build's folder. */
export function configure(variant) {
  const { cmake, settings, env } = toolchain();
  const folder = join(root, "build", variant);
  const args = ["-S", root, "-B", folder, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", "--log-level=WARNING"];
  args.push(...settings, ...variants[variant]);
  if (variant === "wasm") run("emcmake", [cmake, ...args], { env });
  else run(cmake, args);
  return folder;
}

/** Returns the build's folder. */
export function compile(variant) {
  const { cmake, env } = toolchain();
  if (variant === "wasm" && !existsSync(join(root, "build/wasm"))) {
    console.error("Emscripten's first link also builds its system libraries, which takes a minute or two.");
  }
  const folder = configure(variant);
  const jobs = process.env.CMAKE_BUILD_PARALLEL_LEVEL ?? String(availableParallelism());
  run(cmake, ["--build", folder, "--parallel", jobs], variant === "wasm" ? { env } : {});
  return folder;
}
