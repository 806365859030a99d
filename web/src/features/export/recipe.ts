import { bisectLeft, deviation, max, mean, sum } from "d3-array";
import type { Label, Model } from "../../../../wasm/src/types.ts";
import { type TrainingData, trainingData, weightsColumn } from "../../scene/problem.ts";
import { type Scene, type Task, taskOf } from "../../scene/scene.ts";
import { columnOf, type Feature, isNumeric, levelsOf } from "../../scene/table.ts";
import { type Agreement, agreementOf } from "./agreement.ts";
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
  /** For each row. One that is held out has 0. */
  weights?: number[];
  caveats: string[];
  agreement: Agreement;
  /** Whether LIBSVM may overflow, and stop with an error of its own. */
  mayFail: boolean;
}

function scalingOf(
  { scaling, parameters }: Model,
  { x, y, features, rows }: TrainingData,
): Recipe["scaling"] {
  const isPlain = (at: number) => scaling.center[at] === 0 && scaling.scale[at] === 1;
  if (parameters.transform)
    return scaling.target || !scaling.scale.every((_, at) => isPlain(at)) ? "fixed" : "none";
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

/** Whether LIBSVM, which keeps K in float32, is likely to overflow, or to lose f in the rounding of its terms α·K. */
function hasLargeTerms(
  { parameters, machines, scaling }: Model,
  { x, rows, features }: TrainingData,
): boolean {
  const { kernel, gamma, coef0, degree } = parameters;
  const squaredNorm = (row: number) =>
    sum(features, (_, at) => ((x[row * features.length + at] - scaling.center[at]) / scaling.scale[at]) ** 2);
  // With a transform the sizes are those of z, and the script's own check must tell.
  const reach = parameters.transform ? 1 : (max(rows, (_, row) => squaredNorm(row)) ?? 0);
  const largest = {
    linear: reach,
    quadratic: reach ** 2,
    polynomial: (gamma * reach + Math.abs(coef0)) ** degree,
  }[kernel as string];
  const alphas = max(machines, ({ coefficients }) => sum(coefficients, Math.abs)) ?? 0;
  return alphas > 1e4 || alphas * (largest ?? 1) > 1e6 || (largest ?? 1) > 1e30;
}

function caveatsOf(model: Model, { options }: Scene, mayFail: boolean): string[] {
  const caveats = [];
  if (!model.definite && model.machines[0].margin === null) {
    const typed = model.parameters.kernel === "custom";
    const cause = typed
      ? "This formula has not passed Mercer's test"
      : "With this kernel the problem is not convex";
    caveats.push(`${cause}, so the script may stop at another solution.`);
  }
  if (model.status === "stopped")
    caveats.push("Training on screen was stopped early. The script runs to the end.");
  if (options.cross > 0)
    caveats.push("The script draws its own folds, so its cross-validated score will differ a little.");
  if (mayFail) {
    caveats.push(
      "LIBSVM rounds K to 7 digits and caps its iterations. With values as large as these, it may not reach this model. The script's last line says whether it did.",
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
  const cellsOf = (name: string) => {
    const column = columnOf(scene, name);
    return { name, cells: rows.map((row) => scene.points[row][column] as Label) };
  };
  const target: ScriptColumn | undefined = task === "outliers" ? undefined : cellsOf(scene.target as string);
  if (target && task === "classify") target.levels = [...new Set([...model.classes, ...target.cells])];
  const mayFail = hasLargeTerms(model, data);
  const column = weightsColumn(scene);
  const weightOf = (row: number) => (held.has(row) ? 0 : (scene.points[row][column] as number));
  // Under a hard margin, a weight says only whether its row counts.
  const weights =
    column < 0
      ? undefined
      : rows.map(weightOf).map((weight) => (model.parameters.cost < Infinity ? weight : Math.sign(weight)));
  const scaling = scalingOf(model, data);
  const weighted = model.parameters.cost < Infinity && model.classWeights.some((weight) => weight !== 1);
  return {
    task,
    predictors: scene.predictors.map((name) => ({
      ...cellsOf(name),
      ...predictorOf(scene, columnOf(scene, name), data.features),
    })),
    target,
    rowNumbers: rows.length < scene.points.length ? rows.map((row) => row + 1) : undefined,
    heldOut: rows.flatMap((row, place) => (held.has(row) ? place : [])),
    // R would work its scaling out from the repeated rows.
    scaling: weights && scaling === "standard" ? "fixed" : scaling,
    weights,
    settings: settingsOf(model),
    classWeights: weighted ? model.classes.map((label, at) => [label, model.classWeights[at]]) : undefined,
    caveats: caveatsOf(model, scene, mayFail),
    mayFail,
    agreement: agreementOf(model, data, (row) => bisectLeft(rows, row)),
  };
}
