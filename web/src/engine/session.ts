import type { Svm } from "../../../wasm/src/create.ts";
import { SvmError } from "../../../wasm/src/error.ts";
import type { Model, Points } from "../../../wasm/src/types.ts";
import type { Problem, Sample } from "../scene/problem.ts";

/** What the worker remembers of one element. */
export interface Session {
  svm: Svm;
  /** The problem last sent, whether or not it has a model. */
  problem?: Problem;
  /** The last sketch, from which the next one starts. */
  sketch?: Model;
  /** The last model that trained, with its own problem. */
  trained?: Problem & { model: Model };
}

export interface JobControl {
  signal: AbortSignal;
  /** Sends any plain value to the caller's `onReport`, while the job runs. Await it to know that it arrived. */
  report(value: unknown): unknown;
}

/** The element's model, provided that it answers the newest problem. */
export function current({ problem, trained }: Session): Problem & { model: Model } {
  if (!trained || trained.data !== problem?.data)
    throw new SvmError("cancelled", "There is no current model.");
  return trained;
}

/** A sample's points as `train` takes them. Without targets, a flat array would not tell its width. */
export function pointsOf({ x, y, rows }: Sample): Points {
  if (y) return x;
  const width = x.length / rows.length;
  return Array.from(rows, (_, row) => x.subarray(row * width, (row + 1) * width));
}
