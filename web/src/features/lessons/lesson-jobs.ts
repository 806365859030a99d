import { SvmError } from "../../../../wasm/src/error.ts";
import { type JobControl, pointsOf, type Session } from "../../engine/session.ts";
import type { Problem } from "../../scene/problem.ts";
import { type FormulaCheck, formulaValues } from "./formula-checks.ts";
import { measure } from "./measures.ts";

/** In milliseconds. One student's endless problem must not hold up the rest of the class. */
const TIME_LIMIT = 120_000;

/** A problem, and any conditions on its formulas. */
export type Assessment = Problem & { asked?: FormulaCheck };

export const LESSON_JOBS = {
  /** Trains from cold, so that a student and whoever marks the answer get the same numbers. */
  async assess({ svm }: Session, { data, options, asked }: Assessment, { signal }: Partial<JobControl>) {
    const cross = Math.min(options.cross ?? 0, data.rows.length);
    const model = await svm.trainAsync(
      pointsOf(data),
      data.y,
      { ...options, cross, probability: false, timeLimit: TIME_LIMIT },
      { signal },
    );
    if (model.status === "stopped") throw new SvmError("too-large", "It took more than two minutes.");
    return {
      measures: measure(model, data),
      formulas: asked && formulaValues(svm, { data, options }, asked),
      scaling: model.scaling,
      classes: model.classes,
      confusion: model.confusion,
    };
  },
};

declare module "../../engine/jobs.ts" {
  interface Jobs extends Readonly<typeof LESSON_JOBS> {}
}
