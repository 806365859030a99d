import type { SvmType } from "../../../wasm/src/types.ts";
import { resolveScene } from "./resolve.ts";
import { same } from "./same.ts";
import {
  DRAWN_CLASSES,
  type Scene,
  type Task,
  type TaskSettings,
  taskOf,
  toJSON,
  withOptions,
} from "./scene.ts";
import { isNumeric } from "./table.ts";

export const PLAIN_TYPES: Record<Task, SvmType> = {
  classify: "C-classification",
  outliers: "one-classification",
  curve: "eps-regression",
};

/** The column of labels, or −1. Points keep theirs through every task. */
export function labelColumn(scene: Scene): number {
  const { columns, predictors, axes, target, options, otherTasks, split } = scene;
  const known = taskOf(options.type) === "classify" ? target : otherTasks?.classify?.target;
  if (known) return columns.indexOf(known);
  return columns.findLastIndex((name, column) => {
    const isLabel = name === "class" || !isNumeric(scene, column);
    const marksTestRows = split && "column" in split && split.column === name;
    return isLabel && !marksTestRows && !predictors.includes(name) && !axes.includes(name);
  });
}

/** A curve predicts the vertical axis, which the other tasks take as a predictor. */
function converted(scene: Scene, task: Task, softCost: number): Scene {
  let { columns, points, predictors } = scene;
  let target: string | null = columns[labelColumn(scene)] ?? null;
  if (taskOf(scene.options.type) === "curve") {
    predictors = columns.filter((name) => name === scene.target || predictors.includes(name));
  }
  if (task === "curve") {
    target = scene.components?.loadings.at(-1)?.[0] ?? scene.axes[1] ?? null;
    predictors = predictors.filter((name) => name !== target);
  } else if (task === "classify" && target === null) {
    target = columns.includes("class") ? "drawn class" : "class";
    columns = [...columns, target];
    points = points.map((row) => [...row, DRAWN_CLASSES[0]]);
  }
  const { cost, scale } = scene.options;
  const options = {
    type: PLAIN_TYPES[task],
    cost: cost === Infinity ? softCost : cost,
    scale: scale !== false,
  };
  return { ...withOptions(scene, options), columns, points, target, predictors };
}

function settingsOf(scene: Scene): TaskSettings {
  const { target, predictors, options } = toJSON(scene);
  return { target, predictors, type: options?.type, cost: options?.cost, scale: options?.scale };
}

/** What going back to the task of `before` could not work out from `after`. */
function toRemember(before: Scene, after: Scene, softCost: number): TaskSettings | undefined {
  const task = taskOf(before.options.type);
  const derived = settingsOf(converted(after, task, softCost));
  const lost = Object.entries(settingsOf(before)).filter(([key, value]) => {
    // Once its points are cleared, nothing else shows which column held the labels.
    if (key === "target" && task === "classify") return value !== "class";
    // A later detour through a curve would put them in the columns' order.
    const inOrder = before.columns.filter((name) => before.predictors.includes(name));
    if (key === "predictors" && !same(value, inOrder)) return true;
    return !same(value, derived[key as keyof TaskSettings]);
  });
  return lost.length ? Object.fromEntries(lost) : undefined;
}

/** Changes the formulation. Coming back to a task restores its target and settings. */
export function withType(scene: Scene, type: SvmType, softCost = 1): Scene {
  const [from, to] = [taskOf(scene.options.type), taskOf(type)];
  if (from === to) return withOptions(scene, { type });
  const base = converted(scene, to, softCost);
  const { [to]: remembered, ...others } = scene.otherTasks ?? {};
  const { target = base.target, predictors = base.predictors, ...options } = remembered ?? {};
  const next = resolveScene({ ...base, target, predictors, options: { ...base.options, type, ...options } });
  const own = toRemember(scene, next, softCost);
  const otherTasks = own ? { ...others, [from]: own } : others;
  return { ...next, otherTasks: Object.keys(otherTasks).length ? otherTasks : undefined };
}
