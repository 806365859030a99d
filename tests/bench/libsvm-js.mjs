// Answers the benchmark's jobs, one JSON line each, with the libsvm-js installed in the folder given.
import { createRequire } from "node:module";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { time } from "./timing.mjs";

// Its loader would take Node's fetch for a browser's.
globalThis.fetch = undefined;
// A printed warning is LIBSVM's only sign of having given up.
let unfinished = false;
process.stderr.write = (text) => {
  unfinished ||= text.includes("max number of iterations");
};
const Svm = await createRequire(join(process.argv[2], "package.json"))("libsvm-js/wasm");

const kernels = { linear: "0", polynomial: "1", radial: "2", sigmoid: "3" };

function rowsOf({ values, columns }) {
  const numbers = new Float64Array(new Uint8Array(Buffer.from(values, "base64")).buffer);
  return Array.from({ length: numbers.length / columns }, (_, row) => [
    ...numbers.subarray(row * columns, (row + 1) * columns),
  ]);
}

function answer({ task, y, options, ...job }) {
  const [x, probe] = [job.x, job.probe].map(rowsOf);
  unfinished = false;
  const model = new Svm({ ...options, type: "0", kernel: kernels[options.kernel], quiet: true });
  const train = () => model.train(x, y);
  const predict = () => model.predict(probe);
  if (task !== "train") train();
  const { ms } = time(task === "train" ? train : predict);
  const predictions = predict();
  model.free();
  return { ms, predictions, unfinished: unfinished && "out of iterations" };
}

console.log("ready");
for await (const line of createInterface(process.stdin))
  console.log(JSON.stringify(answer(JSON.parse(line))));
