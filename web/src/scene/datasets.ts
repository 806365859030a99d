import Papa from "papaparse";
import cats from "../../../data/cats.csv?raw";
import faithful from "../../../data/faithful.csv?raw";
import iris from "../../../data/iris.csv?raw";
import mcycle from "../../../data/mcycle.csv?raw";
import { invalid } from "./invalid.ts";
import { generate, PRESETS } from "./presets.ts";
import { same } from "./same.ts";
import { DRAWN_COLUMNS, type Row, type Scene, type SceneInput, type Work } from "./scene.ts";

export interface Dataset {
  name: string;
  csv: string;
  credit: string;
  units: Record<string, string>;
  scene: SceneInput;
}

export const DATASETS: Record<string, Dataset> = {
  cats: {
    name: "Cats",
    csv: cats,
    credit: "Body and heart weights of 144 cats. R. A. Fisher, Biometrics 3 (1947).",
    units: { Bwt: "kg", Hwt: "g" },
    scene: { target: "Sex", axes: ["Hwt", "Bwt"] },
  },
  iris: {
    name: "Iris",
    csv: iris,
    credit: "150 flowers, measured by E. Anderson (1935). R. A. Fisher, Annals of Eugenics 7 (1936).",
    units: { "Sepal.Length": "cm", "Sepal.Width": "cm", "Petal.Length": "cm", "Petal.Width": "cm" },
    scene: { axes: ["Petal.Length", "Petal.Width"] },
  },
  faithful: {
    name: "Old Faithful",
    csv: faithful,
    credit: "272 eruptions of the geyser. W. Härdle, Smoothing Techniques with Implementation in S (1991).",
    units: { eruptions: "min", waiting: "min" },
    scene: { target: null, options: { type: "one-classification", nu: 0.1 } },
  },
  mcycle: {
    name: "Motorcycle",
    csv: mcycle,
    credit: "Head acceleration in a simulated crash. B. W. Silverman, J. R. Statist. Soc. B 47 (1985).",
    units: { times: "ms", accel: "g" },
    scene: { options: { type: "eps-regression" } },
  },
};

export const DATASET_NAMES = [...Object.keys(PRESETS), ...Object.keys(DATASETS)];

/** Writing a link asks for the same preset several times over. */
let generated: { key: string; points: Row[] } | undefined;

/** The points and the defaults that a preset or a data set brings. A preset keeps any `points` that are given. */
export function datasetScene(
  name: string,
  { size, noise, seed = 1, points: given }: SceneInput = {},
): SceneInput {
  if (!DATASET_NAMES.includes(name)) {
    throw invalid(`There is no data set “${name}”. The choices are ${DATASET_NAMES.join(", ")}.`);
  }
  const preset = PRESETS[name];
  if (preset) {
    size ??= preset.size;
    noise ??= preset.noise;
    const defaults = { size, noise, columns: DRAWN_COLUMNS, options: preset.options };
    if (given) return { ...defaults, points: given };
    const key = [name, size, noise, seed].join();
    if (generated?.key !== key) generated = { key, points: generate(preset, size, noise, seed) };
    return { ...defaults, points: generated.points };
  }
  const { csv, scene } = DATASETS[name];
  const [columns, ...points] = Papa.parse<Row>(csv, { dynamicTyping: true, skipEmptyLines: true }).data;
  return { ...scene, columns: columns as string[], points };
}

/** A column's name with its unit, for an axis. */
export function columnTitle({ dataset }: Scene, column: string): string {
  const units = DATASETS[dataset ?? ""]?.units ?? {};
  return Object.hasOwn(units, column) ? `${column} (${units[column]})` : column;
}

/** Whether a scene's points are still those of its preset or data set. */
export function isUnedited({ dataset, size, noise, seed, points }: Work): boolean {
  return dataset !== undefined && same(points, datasetScene(dataset, { size, noise, seed }).points);
}
