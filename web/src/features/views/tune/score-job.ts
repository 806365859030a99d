import { deviation, sum } from "d3-array";
import { SvmError } from "../../../../../wasm/src/error.ts";
import type { Model } from "../../../../../wasm/src/types.ts";
import { type JobControl, pointsOf, type Session } from "../../../engine/session.ts";
import type { Problem, Sample } from "../../../scene/problem.ts";
import type { Cell } from "./grid-values.ts";

export interface Score {
  /** Cross-validated, with its standard deviation over the folds. */
  error: number;
  spread: number;
  /** These three are of the model that is trained on all of the points. */
  training: number;
  supportVectors: number;
  norm: number;
}

function scoreOf(model: Model, { x, y }: Sample): Score {
  const { accuracy = 0, meanSquaredError = 1 - accuracy, folds = [] } = model.crossValidation ?? {};
  return {
    error: meanSquaredError,
    spread: deviation(folds) ?? 0,
    training: model.error(x, y),
    supportVectors: model.support.length,
    norm: Math.sqrt(sum(model.machines, ({ margin }) => (margin ?? Number.NaN) ** -2)),
  };
}

/**
 * A cell's score, or `null` if it has no model. It is computed just as the readout computes it, since another route
 * could settle a point that is almost on the boundary differently.
 */
export async function scoreCell(
  { svm }: Session,
  { problem: { data, options }, cell, folds }: { problem: Problem; cell: Cell; folds: number },
  { signal }: JobControl,
): Promise<Score | null> {
  try {
    const own = { ...options, ...cell, cross: folds };
    return scoreOf(await svm.trainAsync(pointsOf(data), data.y, own, { signal }), data);
  } catch (error) {
    if (signal.aborted || !(error instanceof SvmError)) throw error;
    return null;
  }
}
