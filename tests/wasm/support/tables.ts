import { readFileSync } from "node:fs";
import Papa from "papaparse";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

export function table(name, features, target) {
  const { data } = Papa.parse(read(`../../../data/${name}.csv`).trim(), {
    header: true,
    dynamicTyping: true,
  });
  return {
    x: data.map((row) => features.map((key) => row[key])),
    y: target ? data.map((row) => row[target]) : null,
  };
}

export const cats = table("cats", ["Bwt", "Hwt"], "Sex");
export const iris = table("iris", ["Sepal.Length", "Sepal.Width", "Petal.Length", "Petal.Width"], "Species");
export const faithful = table("faithful", ["eruptions", "waiting"]);
export const mcycle = table("mcycle", ["times"], "accel");

export const fixture = (name) =>
  JSON.parse(read(`../../fixtures/${name}.json`), (_, value) =>
    value === "Infinity" || value === "NaN" ? Number(value) : value,
  );
