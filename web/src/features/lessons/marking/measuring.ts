import { SvmError } from "../../../../../wasm/src/error.ts";
import type { JobInput, JobOutput } from "../../../engine/jobs.ts";
import { type Problem, trainingData, trainingOptions } from "../../../scene/problem.ts";
import { type Scene, taskOf, withOptions } from "../../../scene/scene.ts";
import { failureOf } from "../../../state/failure.ts";
import type { Quantity, Values } from "../check.ts";
import type { FormulaCheck } from "../formula-checks.ts";

/** Trains a problem from cold. It is all that marking needs from outside. */
export type Train = (problem: JobInput<"assess">) => Promise<JobOutput<"assess">>;

export function problemOf(scene: Scene): Problem {
  const data = trainingData(scene);
  return { data, options: trainingOptions(scene, data) };
}

/** These failures say that the scene has no model. Any other says nothing about the student's answer. */
const NO_MODEL = ["invalid-input", "not-separable", "infeasible-nu", "overflow", "ill-conditioned"];

async function attempt(scene: Scene, train: Train, cross = 0) {
  try {
    return await train(problemOf(withOptions(scene, { cross })));
  } catch (error) {
    if (error instanceof SvmError && NO_MODEL.includes(error.code)) return failureOf(error);
    throw error;
  }
}

export async function modelOf(scene: Scene, train: Train, cross = 0) {
  const result = await attempt(scene, train, cross);
  return "measures" in result ? result : undefined;
}

/** Absent where the question has no meaning, as with one class or a regression. */
async function isSeparable(scene: Scene, train: Train): Promise<boolean | undefined> {
  if (taskOf(scene.options.type) !== "classify") return undefined;
  const result = await attempt(withOptions(scene, { type: "C-classification", cost: Infinity }), train);
  if ("measures" in result) return result.classes.length > 1 ? true : undefined;
  return result.code === "not-separable" ? false : undefined;
}

/** What a check or a question can ask about a scene. The costly values are found only where they are `wanted`. */
export async function valuesOf(
  scene: Scene,
  wanted: readonly string[],
  train: Train,
  { formula, transform, valid }: FormulaCheck = {},
): Promise<Values> {
  const { gamma, degree, cost, cross } = scene.options;
  const asks = [formula, transform, valid].some((condition) => condition !== undefined);
  const model = await modelOf(
    scene,
    asks ? (problem) => train({ ...problem, asked: { formula, transform, valid } }) : train,
    wanted.includes("validationErrors" satisfies Quantity) ? cross : 0,
  );
  const separable = wanted.includes("separable") ? await isSeparable(scene, train) : undefined;
  return {
    ...model?.measures,
    ...model?.formulas,
    trained: Boolean(model),
    separable,
    points: scene.points.length,
    gamma,
    degree,
    cost,
  };
}
