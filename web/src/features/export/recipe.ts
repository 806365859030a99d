import { deviation, mean, sum } from "d3-array";
import type { Label, Model } from "../../../../wasm/src/types.ts";
import { type TrainingData, trainingData } from "../../scene/problem.ts";
import { type Scene, type Task, taskOf } from "../../scene/scene.ts";
import { type Feature, isNumeric, levelsOf } from "../../scene/table.ts";
import { type Setting, settingsOf } from "./settings.ts";

export interface Script {
  text: string;
  /** Each way in which the script's result can differ from the screen. The script says them too. */
  caveats: string[];
}

export interface ScriptColumn {
  name: string;
  cells: Label[];
  /** For a column of categories: all of them, in order. */
  levels?: Label[];
  /** For a predictor of categories: those that get an indicator. */
  indicators?: Label[];
}

/** What a script must do to reach a model with LIBSVM, which both e1071 and scikit-learn wrap. */
export interface Recipe {
  task: Task;
  predictors: ScriptColumn[];
  target?: ScriptColumn;
  /** The scene's number for each row, from 1, where some rows are left out. */
  rowNumbers?: number[];
  /** The places, from 0, of the rows that are predicted but not trained on. */
  heldOut: number[];
  /** `"standard"` is what R would work out by itself. */
  scaling: "none" | "standard" | "fixed";
  settings: Setting[];
  classWeights?: [Label, number][];
  caveats: string[];
}

function scalingOf(
  { scaling, parameters }: Model,
  { x, y, features, rows }: TrainingData,
): Recipe["scaling"] {
  const isPlain = (at: number) => scaling.center[at] === 0 && scaling.scale[at] === 1;
  if (!scaling.target && features.every((_, at) => isPlain(at))) return "none";
  const isStandard = (values: Iterable<number>, center: number, scale: number) =>
    Math.abs((mean(values) as number) - center) + Math.abs((deviation(values) as number) - scale) <
    1e-10 * scale;
  const column = (at: number) => Float64Array.from(rows, (_, row) => x[row * features.length + at]);
  const columnsAgree = features.every(({ level }, at) =>
    level === undefined ? isStandard(column(at), scaling.center[at], scaling.scale[at]) : isPlain(at),
  );
  const { target } = scaling;
  const targetAgrees =
    taskOf(parameters.type) !== "curve" || (target && isStandard(y as number[], target.center, target.scale));
  return columnsAgree && targetAgrees && features.some(({ level }) => level === undefined)
    ? "standard"
    : "fixed";
}

function caveatsOf(model: Model, { options }: Scene): string[] {
  const { kernel, coef0, degree } = model.parameters;
  const caveats = [];
  if (kernel === "sigmoid" || (kernel === "polynomial" && coef0 < 0 && degree > 1)) {
    caveats.push("With this kernel the problem is not convex, so the script may stop at another solution.");
  }
  if (model.status === "stopped")
    caveats.push("Training on screen was stopped early. The script runs to the end.");
  if (options.cross > 0)
    caveats.push("The script draws its own folds, so its cross-validated score will differ a little.");
  if (
    model.machines.some(({ coefficients }) => sum(coefficients, Math.abs) > 1e4) ||
    (kernel === "polynomial" && degree > 4)
  ) {
    caveats.push(
      "LIBSVM rounds K to 7 digits and caps its iterations. With values as large as these, f may differ.",
    );
  }
  return caveats;
}

function predictorOf(
  scene: Scene,
  column: number,
  features: Feature[],
): Omit<ScriptColumn, "name" | "cells"> {
  if (isNumeric(scene, column)) return {};
  const indicators = features
    .filter((feature) => feature.column === column)
    .map(({ level }) => level as Label);
  return { levels: levelsOf(scene, column), indicators };
}

/** `model` must have been trained on `scene`. */
export function recipeOf(scene: Scene, model: Model): Recipe {
  const data = trainingData(scene);
  const task = taskOf(model.parameters.type);
  const rows = [...data.rows, ...data.heldOut.rows].sort((a, b) => a - b);
  const held = new Set(data.heldOut.rows);
  const columnOf = (name: string) => {
    const column = scene.columns.indexOf(name);
    return { name, cells: rows.map((row) => scene.points[row][column] as Label) };
  };
  const target: ScriptColumn | undefined = task === "outliers" ? undefined : columnOf(scene.target as string);
  if (target && task === "classify") target.levels = [...new Set([...model.classes, ...target.cells])];
  const weighted = model.parameters.cost < Infinity && model.classWeights.some((weight) => weight !== 1);
  return {
    task,
    predictors: scene.predictors.map((name) => ({
      ...columnOf(name),
      ...predictorOf(scene, scene.columns.indexOf(name), data.features),
    })),
    target,
    rowNumbers: rows.length < scene.points.length ? rows.map((row) => row + 1) : undefined,
    heldOut: rows.flatMap((row, place) => (held.has(row) ? place : [])),
    scaling: scalingOf(model, data),
    settings: settingsOf(model, data),
    classWeights: weighted ? model.classes.map((label, at) => [label, model.classWeights[at]]) : undefined,
    caveats: caveatsOf(model, scene),
  };
}
