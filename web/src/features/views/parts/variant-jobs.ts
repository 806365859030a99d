import { SvmError } from "../../../../../wasm/src/error.ts";
import type { Grid, Options } from "../../../../../wasm/src/types.ts";
import { train } from "../../../engine/fit.ts";
import { type PaintRequest, paint } from "../../../engine/paint.ts";
import { type JobControl, pointsOf, type Session } from "../../../engine/session.ts";
import { lastProblem, lastTrained } from "./last-model.ts";

/** The scene's points under other options. The scene's own model is left alone. */
export async function variant(
  session: Session,
  { change, request }: { change: Options; request: PaintRequest },
  { signal }: JobControl,
) {
  const { data, options } = lastProblem(session);
  const own: Session = { svm: session.svm };
  const fit = await train(own, { data, options: { ...options, ...change } }, { signal, report() {} });
  return { fit, picture: await paint(lastTrained(own).model, { ...request, probability: false }) };
}

export interface Score {
  /** Its place in the grid. */
  index: number;
  /** `NaN` where the cell has no model. */
  error: number;
  training?: number;
}

/** Cross-validates a grid, and reports each cell's `Score` as it is found. */
export async function scoreGrid(
  session: Session,
  input: { grid: Grid; folds: number; withTraining?: boolean },
  { signal, report }: JobControl,
): Promise<Score[]> {
  const { svm } = session;
  const { data, options } = lastProblem(session);
  const x = pointsOf(data);
  const onResult = ({ error }: { error: number }, index: number) => report({ index, error });
  const { results } = await svm.tuneAsync(x, data.y, { ...options, cross: input.folds }, input.grid, {
    signal,
    onResult,
  });
  const scores: Score[] = results.map(({ error }, index) => ({ index, error }));
  for (const [index, { error, dispersion, failure, ...cell }] of input.withTraining
    ? results.entries()
    : []) {
    try {
      const model = await svm.trainAsync(x, data.y, { ...options, ...cell }, { signal });
      scores[index].training = model.error(x, data.y);
      report(scores[index]);
    } catch (problem) {
      // A cell without a model leaves a gap in the curve.
      if (signal.aborted || !(problem instanceof SvmError)) throw problem;
    }
  }
  return scores;
}
