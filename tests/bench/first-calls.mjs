// Times the first five trainings of a new engine in a new process, straight after `load`.
import { readFileSync } from "node:fs";
import { load } from "../../dist/lib/index.js";
import { timeOnce } from "./timing.mjs";

const { x, y, options, probe } = JSON.parse(readFileSync(0, "utf8"));
const start = performance.now();
const svm = await load();
const loading = performance.now() - start;
const runs = Array.from({ length: 5 }, () => timeOnce(() => svm.train(x, y, options)));
console.log(
  JSON.stringify({ loading, times: runs.map(({ ms }) => ms), predictions: runs[0].value.predict(probe) }),
);
