import { SvmError } from "../../../wasm/src/error.ts";
import type { Label, Model } from "../../../wasm/src/types.ts";
import { WRONG } from "../scene/marks.ts";
import type { Problem, TrainingData } from "../scene/problem.ts";
import { taskOf } from "../scene/scene.ts";
import { type JobControl, pointsOf, type Session } from "./session.ts";

/** What the page shows of a model. The model itself stays in the worker. */
export interface Fit
  extends Pick<
    Model,
    "status" | "parameters" | "classes" | "scaling" | "tube" | "confusion" | "degenerate" | "features"
  > {
  points: number;
  supportVectors: number;
  /** For a single two-class machine with a convex kernel. */
  margin: number | null;
  /** As `Model.error` measures it. */
  error: number;
  heldOut?: { points: number; error: number };
  /** FREE, BOUNDED and WRONG, by the scene's row. */
  flags: Uint8Array;
  milliseconds: number;
}

/** A model's support vectors as marks' flags, by the scene's row. FREE and BOUNDED are the engine's own kinds. */
export function supportFlags({ support, supportKinds }: Model, rows: Int32Array, lastRow = 0): Uint8Array {
  const flags = new Uint8Array(Math.max(rows.at(-1) ?? 0, lastRow) + 1);
  support.forEach((row, at) => {
    flags[rows[row]] = supportKinds[at];
  });
  return flags;
}

function flagsOf(model: Model, data: TrainingData): Uint8Array {
  const flags = supportFlags(model, data.rows, data.heldOut.rows.at(-1));
  if (taskOf(model.parameters.type) === "curve") return flags;
  for (const sample of [data, data.heldOut]) {
    if (!sample.rows.length) continue;
    const predicted: Label[] = (sample === data && model.fitted) || model.predict(sample.x);
    predicted.forEach((label, row) => {
      if (label !== (sample.y?.[row] ?? true)) flags[sample.rows[row]] |= WRONG;
    });
  }
  return flags;
}

/** A typed formula may have no value at a held-out row. The error then numbers such rows after the training rows. */
function heldOutError(model: Model, { heldOut, rows }: TrainingData): number {
  try {
    return model.error(heldOut.x, heldOut.y);
  } catch (error) {
    if (!(error instanceof SvmError)) throw error;
    throw new SvmError(
      error.code,
      error.message,
      error.rows.map((row) => rows.length + row),
      error.facts,
    );
  }
}

export function summarise(model: Model, data: TrainingData, milliseconds: number, hurried = false): Fit {
  const { status, parameters, classes, scaling, tube, confusion, degenerate, features } = model;
  const tested = data.heldOut.rows.length;
  const heldOut = tested ? { points: tested, error: heldOutError(model, data) } : undefined;
  const flags = flagsOf(model, data);
  const points = data.rows.length;
  const wrong = data.rows.reduce((count, row) => count + (flags[row] & WRONG ? 1 : 0), 0);
  return {
    ...{
      status,
      parameters,
      classes,
      scaling,
      tube,
      confusion,
      degenerate,
      features,
      points,
      flags,
      milliseconds,
    },
    supportVectors: model.support.length,
    // A formula's margin waits on Mercer's test, which is too dear for every frame of a gesture.
    margin: classes.length === 2 && !(hurried && model.definite === null) ? model.machines[0].margin : null,
    error: taskOf(parameters.type) === "curve" ? model.error(data.x, data.y) : wrong / points,
    heldOut,
  };
}

export async function train(
  session: Session,
  problem: Problem,
  { signal, report }: JobControl,
  warm = true,
): Promise<Fit> {
  const { data, options } = problem;
  const earlier = session.trained?.model;
  const alike = earlier?.columns === data.features.length && earlier.parameters.type === options.type;
  session.problem = problem;
  const start = performance.now();
  const model = await session.svm.trainAsync(
    pointsOf(data),
    data.y,
    { ...options, cross: 0, warmStart: warm && alike ? earlier : undefined },
    { signal, onProgress: ({ fraction }) => fraction < 1 && report(fraction) },
  );
  session.trained = { ...problem, model };
  return summarise(model, data, performance.now() - start, warm && earlier !== undefined);
}
