import { deviation, sum } from "d3-array";
import { SvmError } from "../../../../../wasm/src/error.ts";
import { nextTask } from "../../../../../wasm/src/slices.ts";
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

/** In milliseconds. Drawing the map again takes the page about as long as a small cell takes to score. */
const REPORT_INTERVAL = 150;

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
 * Scores some cells, and reports the list as it grows. A cell without a model is `null`. Each is computed just as
 * the readout computes it, since another route could settle a point that is almost on the boundary differently.
 */
export async function scoreCells(
  { svm }: Session,
  { problem: { data, options }, cells, folds }: { problem: Problem; cells: Cell[]; folds: number },
  { signal, report }: JobControl,
) {
  const scores: (Score | null)[] = [];
  let reported = performance.now();
  for (const cell of cells) {
    try {
      const model = await svm.trainAsync(
        pointsOf(data),
        data.y,
        { ...options, ...cell, cross: folds },
        { signal },
      );
      scores.push(scoreOf(model, data));
    } catch (error) {
      if (signal.aborted || !(error instanceof SvmError)) throw error;
      scores.push(null);
    }
    if (performance.now() - reported < REPORT_INTERVAL) await nextTask();
    else {
      await report(scores);
      reported = performance.now();
    }
  }
  return scores;
}
