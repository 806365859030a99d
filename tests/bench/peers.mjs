import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { condaEnvironment, installOnce } from "../../scripts/conda.mjs";
import { root, run } from "../../scripts/shell.mjs";
import { policy } from "./timing.mjs";

const commands = {
  "scikit-learn": () => [
    join(condaEnvironment("bench-python", ["scikit-learn=1.9"]), "bin/python"),
    "tests/bench/scikit_learn.py",
  ],
  "libsvm-js": () => [
    process.execPath,
    // Optimised code from the first call on, since a long case runs only once.
    "--no-liftoff",
    "tests/bench/libsvm-js.mjs",
    installOnce("bench-libsvm-js", "libsvm-js@0.2.1", (folder) =>
      run("npm", ["install", "--silent", "--prefix", folder, "libsvm-js@0.2.1"]),
    ),
  ],
};

// The two OPENBLAS settings that are dropped would hold NumPy to an older processor's code.
const { OPENBLAS_CORETYPE, OPENBLAS_L2_SIZE, ...inherited } = process.env;
const env = { ...inherited, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1", MKL_NUM_THREADS: "1" };

const running = new Map();

async function start(name) {
  const [program, ...args] = commands[name]();
  const child = spawn(program, args, { cwd: root, env, stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  await lines.next();
  running.set(name, { child, lines });
}

/** scikit-learn keeps to a job's limit itself. Any peer is stopped once the clock shows `patience` ms. */
async function ask(name, line, patience) {
  if (!running.has(name)) await start(name);
  const { child, lines } = running.get(name);
  const timer = setTimeout(() => child.kill("SIGKILL"), patience);
  child.stdin.write(`${line}\n`);
  const { value, done } = await lines.next();
  clearTimeout(timer);
  if (!done) return JSON.parse(value);
  running.delete(name);
  if (!child.killed) throw new Error(`${name} stopped without an answer.`);
  return { unfinished: "cut off" };
}

/** A typed Gaussian races the peer's built-in one. 1 + s + s² is (s + ½)² plus a constant, which the bias absorbs. */
function inLibsvmTerms({ formula, ...options }) {
  if (formula) return { ...options, kernel: "radial" };
  if (options.kernel !== "quadratic") return options;
  return { ...options, kernel: "polynomial", degree: 2, gamma: 1, coef0: 0.5 };
}

/** Wide tables would take longer to print as decimals than to train on. */
function packed(rows) {
  const columns = rows[0].length;
  const values = new Float64Array(rows.length * columns);
  for (const [at, row] of rows.entries()) values.set(row, at * columns);
  return { values: Buffer.from(values.buffer).toString("base64"), columns };
}

/**
 * A peer's `{ ms, predictions | error, unfinished }` for a job, one run of which may take `limit` ms.
 * `unfinished` says why there is no model. Answers are kept in build/ under the job's hash, and `reuse` takes
 * one from there.
 */
export async function askPeer(name, job, { limit, reuse }) {
  const line = JSON.stringify({
    ...job,
    x: packed(job.x),
    probe: packed(job.probe),
    options: inLibsvmTerms(job.options),
    policy,
  });
  const folder = join(root, "build/bench", name);
  const file = join(folder, `${createHash("sha1").update(line).digest("hex")}.json`);
  if (reuse && existsSync(file)) return JSON.parse(readFileSync(file, "utf8"));
  const answer = await ask(
    name,
    `{"limit":${limit},${line.slice(1)}`,
    name === "libsvm-js" ? limit : 600_000,
  );
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, JSON.stringify(answer));
  return answer;
}

export function stopPeers() {
  for (const { child } of running.values()) child.stdin.end();
}
