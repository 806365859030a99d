import { SvmError } from "../../../../../wasm/src/error.ts";
import type { Label, Options, Scaling } from "../../../../../wasm/src/types.ts";
import { pointsOf, type Session } from "../../../engine/session.ts";
import { optionsAt, type Problem, type Sample } from "../../../scene/problem.ts";

/** The last model with its own data. During a drag it may be an edit behind, which is better than none. */
export function lastTrained({ trained }: Session) {
  if (!trained) throw new SvmError("cancelled", "There is no model yet.");
  return trained;
}

/** A problem without the options that only cost time. */
export const bareProblem = ({ data, options }: Problem): Problem => ({
  data,
  options: { ...options, cross: 0, probability: false },
});

/** The newest problem, bare, whether or not it has a model. */
export function lastProblem({ problem }: Session): Problem {
  if (!problem) throw new SvmError("cancelled", "There are no points yet.");
  return bareProblem(problem);
}

/** The x of some of a sample's rows. */
export function pointsAt({ x, rows }: Sample, indexes: ArrayLike<number>): Float64Array[] {
  const width = x.length / rows.length;
  return Array.from(indexes, (index) => x.subarray(index * width, (index + 1) * width));
}

/** The problem that the machine for two classes solves. With no labels, the whole problem. */
export function pairProblem(session: Session, labels: readonly Label[]) {
  const { data, options } = lastProblem(session);
  const kept = [...data.rows.keys()].filter(
    (row) => !labels.length || labels.includes(data.y?.[row] as Label),
  );
  const own: Options & { scale: Scaling } = {
    ...optionsAt(options, kept),
    scale: session.svm.scaling(pointsOf(data), data.y, options),
  };
  if (labels.length && typeof own.classWeights === "object") {
    const names = labels.map(String);
    own.classWeights = Object.fromEntries(
      Object.entries(own.classWeights).filter(([name]) => names.includes(name)),
    );
  }
  return {
    x: pointsAt(data, kept),
    y: data.y && kept.map((row) => data.y?.[row] as Label),
    rows: Int32Array.from(kept, (row) => data.rows[row]),
    options: own,
  };
}
