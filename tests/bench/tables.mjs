// The benchmark's data: real tables, which are installed on first use, and seeded shapes.
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { deviation, mean, range, shuffler } from "d3-array";
import Papa from "papaparse";
import { condaEnvironment, installOnce } from "../../scripts/conda.mjs";
import { findProgram, root, run } from "../../scripts/shell.mjs";
import { generate, randomSource } from "../shapes.mjs";
import { randomTable } from "./random-tables.mjs";

const parse = (file) => Papa.parse(readFileSync(file, "utf8").trim(), { dynamicTyping: true }).data;

function fromR(name) {
  const script = "tests/bench/tables.R";
  const folder = installOnce("bench-tables", "ten tables of mlbench, kernlab and ISLR", (folder) => {
    const prefix = condaEnvironment("bench-r", ["r-base", "r-mlbench", "r-kernlab", "r-islr"]);
    mkdirSync(folder);
    run(join(prefix, "bin/Rscript"), [script, folder]);
  });
  return parse(join(folder, `${name}.csv`));
}

/** The 10,000 test images of Zalando's Fashion-MNIST, with pixels over 255. The package is only unpacked. */
function fashion() {
  if (!findProgram("apt-get")) throw new Error("Fashion-MNIST comes through apt-get, which is missing.");
  const folder = installOnce("bench-fashion", "dataset-fashion-mnist", (cwd) => {
    mkdirSync(cwd);
    run("apt-get", ["download", "-qq", "dataset-fashion-mnist"], { cwd });
    run("dpkg", ["--extract", readdirSync(cwd)[0], "."], { cwd });
  });
  const read = (name, header) =>
    gunzipSync(readFileSync(join(folder, `usr/share/datasets/fashion-mnist/t10k-${name}-ubyte.gz`))).subarray(
      header,
    );
  const pixels = read("images-idx3", 16);
  return Array.from(read("labels-idx1", 8), (label, row) =>
    range(785).map((at) => (at < 784 ? pixels[784 * row + at] / 255 : label)),
  );
}

const loaded = new Map();
function rowsOf(name) {
  if (!loaded.has(name)) loaded.set(name, name === "Fashion" ? fashion() : fromR(name));
  return loaded.get(name);
}

const relabel = (name, label) => () => rowsOf(name).map((row) => row.with(-1, label(row.at(-1))));
const only = (name, labels) => () => rowsOf(name).filter((row) => labels.includes(row.at(-1)));
/** A regression: one column from the others. */
const column = (name, at) => () => rowsOf(name).map((row) => row.with(-1, row[at]).toSpliced(at, 1));
const whole = (name) => [name, () => rowsOf(name)];

/** Each gives its rows, with the target last. */
const tables = {
  ...Object.fromEntries(
    "spam musk Satellite DNA Sonar Vehicle Shuttle letters Khan NCI60 Fashion".split(" ").map(whole),
  ),
  cats: () =>
    parse(join(root, "data/cats.csv"))
      .slice(1)
      .map(([sex, ...weights]) => [...weights, sex]),
  "Satellite pixel": column("Satellite", 16),
  "letters A to M": relabel("letters", (letter) => letter <= "M"),
  "Fashion shirts": only("Fashion", [0, 6]),
  "Fashion trousers and bags": only("Fashion", [1, 8]),
  "Fashion odd and even": relabel("Fashion", (label) => label % 2),
  "Fashion pixel": column("Fashion", 406),
};

function sample(name, rows, seed) {
  const chosen = shuffler(randomSource(seed).uniform)([...tables[name]()]).slice(0, rows);
  return { x: chosen.map((row) => row.slice(0, -1)), y: chosen.map((row) => row.at(-1)) };
}

function standardiser(values) {
  const [center, scale] = [mean(values), deviation(values) || 1];
  return (value) => (value - center) / scale;
}

function standardised(x) {
  const columns = x[0].map((_, at) => standardiser(x.map((row) => row[at])));
  return x.map((row) => row.map((value, at) => columns[at](value)));
}

function targets(y, type = "") {
  if (type === "one-classification") return null;
  if (type.endsWith("regression")) return y.map(standardiser(y));
  const classes = [...new Set(y)].sort();
  return y.map((label) => classes.indexOf(label));
}

function draw(entry, seed) {
  const { data, rows } = entry;
  if (data === "random") return randomTable(entry, seed);
  return data in tables ? sample(data, rows, seed) : generate(data, rows, seed);
}

/**
 * A case's rows, with classes numbered from 0. They are standardised here, so that no side spends time on it.
 * Pixels and indicators share one unit, and stay as they are.
 */
export function dataOf(entry, seed) {
  const { x, y } = draw(entry, seed);
  const asTheyAre = /^(Fashion|DNA|random)/.test(entry.data);
  return { x: asTheyAre ? x : standardised(x), y: targets(y, entry.options.type) };
}
