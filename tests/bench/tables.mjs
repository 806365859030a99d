import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { deviation, mean, shuffler, transpose } from "d3-array";
import Papa from "papaparse";
import { condaEnvironment, installOnce } from "../../scripts/conda.mjs";
import { root, run } from "../../scripts/shell.mjs";
import { generate, randomSource } from "../shapes.mjs";

function fromR(name) {
  const folder = installOnce("bench-tables", "spam Satellite LetterRecognition", (folder) => {
    const prefix = condaEnvironment("bench-r", ["r-base", "r-mlbench", "r-kernlab"]);
    mkdirSync(folder);
    run(join(prefix, "bin/Rscript"), ["tests/bench/tables.R", folder]);
  });
  return join(folder, `${name}.csv`);
}

const tables = {
  cats: { file: () => join(root, "data/cats.csv"), target: "Sex" },
  spam: { file: () => fromR("spam"), target: "type" },
  Satellite: { file: () => fromR("Satellite"), target: "classes" },
  // A regression: one band of the central pixel, from the other bands and the neighbouring pixels.
  "Satellite pixel": { file: () => fromR("Satellite"), target: "x.17" },
  letters: { file: () => fromR("LetterRecognition"), target: "lettr" },
  "letters A to M": {
    file: () => fromR("LetterRecognition"),
    target: "lettr",
    recode: (letter) => letter <= "M",
  },
};

function sample({ file, target, recode = (value) => value }, rows, seed) {
  const { data } = Papa.parse(readFileSync(file(), "utf8").trim(), { header: true, dynamicTyping: true });
  const chosen = shuffler(randomSource(seed).uniform)(data).slice(0, rows);
  const features = Object.keys(chosen[0]).filter(
    (key) => key !== target && typeof chosen[0][key] === "number",
  );
  return {
    x: chosen.map((row) => features.map((key) => row[key])),
    y: chosen.map((row) => recode(row[target])),
  };
}

function standardise(values) {
  const [center, scale] = [mean(values), deviation(values) || 1];
  return values.map((value) => (value - center) / scale);
}

function targets(y, type = "") {
  if (type === "one-classification") return null;
  if (type.endsWith("regression")) return standardise(y);
  const classes = [...new Set(y)].sort();
  return y.map((label) => classes.indexOf(label));
}

/** A case's rows, standardised here so that no side spends time on it, with classes numbered from 0. */
export function dataOf({ data, rows, options }, seed) {
  const { x, y } = data in tables ? sample(tables[data], rows, seed) : generate(data, rows, seed);
  return { x: transpose(transpose(x).map(standardise)), y: targets(y, options.type) };
}
