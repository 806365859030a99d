import type { Engine } from "../../engine/client.ts";
import { legendEntries } from "../../plot/legend-entries.ts";
import type { Plot } from "../../plot/plot-canvas.ts";
import { hiddenPredictors, sliceRow } from "../../scene/plane.ts";
import type { Scene } from "../../scene/scene.ts";
import { columnOf } from "../../scene/table.ts";
import { paintRequest } from "../../state/plotted.ts";
import type { Store } from "../../state/store.ts";
import { count, percent, rounded } from "../../ui/format.ts";
import { sceneFile } from "./scene-file.ts";

export interface Exported {
  onSave?(): void;
  text?: string;
  /** A PNG: the file itself where there is no text, and otherwise a picture of it. */
  image?: Blob;
  caveats?: string[];
}

export interface Format {
  group: string;
  label: string;
  hint: string;
  name: string;
  type: string;
  about: string;
  needsModel?: boolean;
  /** Whether it shows the model where there is one, and so waits for training to end. */
  awaitsModel?: boolean;
  make(engine: Engine, store: Store, plot: Plot): Exported | Promise<Exported>;
}

/** The longer side of a figure's plot, so that a phone and a laptop export the same size. */
const SIDE = 720;

/** A caption names where the slice cuts this many predictors. */
const MOST_CUTS = 30;

function sliceNote(scene: Scene): string | undefined {
  const row = sliceRow(scene);
  const hidden = hiddenPredictors(scene);
  const isMoved = (name: string) => Object.hasOwn(scene.at, name);
  const named = hidden.length > MOST_CUTS ? hidden.filter(isMoved) : hidden;
  const cuts = named.map((name) => {
    const value = row[columnOf(scene, name)];
    return `${name}\u00a0=\u00a0${typeof value === "number" ? rounded(value, 4) : value}`;
  });
  const rest = hidden.length - named.length;
  if (rest) cuts.push(`the mean or first category of ${count(rest)} other predictors`);
  const { components } = scene;
  const plane =
    components &&
    `The first two principal components of ${count(components.loadings.length)} predictors, with ${percent(components.shares[0] + components.shares[1])} of their variance.`;
  return [plane, cuts.length && `A slice at ${cuts.join(", ")}.`].filter(Boolean).join(" ") || undefined;
}

function drawing(store: Store, { frame: shown, palette, titles }: Plot) {
  const scene = store.scene.value;
  const zoom = SIDE / Math.max(shown.width, shown.height);
  const frame = { ...shown, width: Math.round(zoom * shown.width), height: Math.round(zoom * shown.height) };
  const request = store.fit.value && paintRequest(scene, store.data.value, frame, palette, 1);
  const marks = request ? store.marks.value : store.plainMarks.value;
  const legend = legendEntries(store).filter(({ group }) => request || group !== undefined);
  return { frame, palette, titles, marks, legend, request, note: request && sliceNote(scene) };
}

const fromModel = (format: "r" | "python" | "csv" | "model") => ({
  needsModel: true,
  make: (engine: Engine, store: Store) => engine.run("exportText", { format, scene: store.scene.value }),
});

export const FORMATS: Format[] = [
  {
    group: "Code",
    label: "R script",
    hint: "e1071",
    name: "svm.R",
    type: "text/plain",
    about: "It holds the data, and trains this model with e1071.",
    ...fromModel("r"),
  },
  {
    group: "Code",
    label: "Python script",
    hint: "scikit-learn",
    name: "svm_model.py",
    type: "text/x-python",
    about: "It holds the data, and trains this model with scikit-learn and pandas.",
    ...fromModel("python"),
  },
  {
    group: "Plot",
    label: "PNG image",
    hint: "for print",
    name: "svm-plot.png",
    type: "image/png",
    about: "The plot with its axes and legend, at print resolution.",
    awaitsModel: true,
    make: (engine, store, plot) => engine.run("exportPng", drawing(store, plot)),
  },
  {
    group: "Plot",
    label: "SVG drawing",
    hint: "vector",
    name: "svm-plot.svg",
    type: "image/svg+xml",
    about: "The plot as shapes and text, sharp at any size.",
    awaitsModel: true,
    make: (engine, store, plot) => engine.run("exportSvg", drawing(store, plot)),
  },
  {
    group: "Data",
    label: "Points",
    hint: "CSV",
    name: "svm-points.csv",
    type: "text/csv",
    about: "Every row, with its prediction, f and α.",
    ...fromModel("csv"),
  },
  {
    group: "Data",
    label: "Scene",
    hint: "JSON",
    name: "svm-scene.json",
    type: "application/json",
    about: "The points and every setting. Open it from the Data menu to carry on from here.",
    make: (_, store) => ({ text: sceneFile(store.ownScene.value), onSave: () => store.markSaved() }),
  },
  {
    group: "Data",
    label: "Model",
    hint: "JSON",
    name: "svm-model.json",
    type: "application/json",
    about:
      "The trained model, for svm.fromJSON in the JavaScript library. To come back here, export the scene.",
    needsModel: true,
    async make(engine, store) {
      const order = store.data.value.features.map(({ name }) => name).join(", ");
      const { text } = await fromModel("model").make(engine, store);
      return { text, caveats: [`It takes its columns in this order: ${order}.`] };
    },
  },
];
