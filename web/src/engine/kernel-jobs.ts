// Mercer's test on the scene's points, which needs no model: a kernel that fails it may have none.
import { range } from "d3-array";
import type { Svm } from "../../../wasm/src/create.ts";
import { SvmError } from "../../../wasm/src/error.ts";
import type { Options } from "../../../wasm/src/types.ts";
import type { Problem } from "../scene/problem.ts";
import { pointsOf, type Session } from "./session.ts";

/** The test takes n³ steps, so it is made on at most this many points. */
const MERCER_POINTS = 300;
/** While a formula is being typed, a few points are enough to catch one that is asymmetric or has no value. */
const VETTED_POINTS = 40;

/** Some of a problem's points, evenly spaced, with the options that give them the kernel of the whole. */
export function kernelSample(svm: Svm, { data, options }: Problem, most: number) {
  const [size, width] = [data.rows.length, data.features.length];
  const taken = Math.min(size, most);
  const indexes = range(taken).map((at) => Math.floor((at * size) / taken));
  const { kernel, formula, transform, gamma, degree, coef0, scale } = options;
  const own: Options = { kernel, formula, transform, gamma, degree, coef0, scale };
  if (scale !== false) own.scale = { ...svm.scaling(pointsOf(data), data.y, options), target: undefined };
  return {
    x: indexes.map((index) => data.x.subarray(index * width, (index + 1) * width)),
    rows: indexes.map((index) => data.rows[index]),
    options: own,
  };
}

/** The result of `mercer`, by the scene's rows. */
export function mercerTest(svm: Svm, problem: Problem, most = MERCER_POINTS) {
  const { x, rows, options } = kernelSample(svm, problem, most);
  const { valid, eigenvalues, witness, asymmetry } = svm.mercer(x, options);
  const inScene = (places: readonly number[]) => places.map((at) => rows[at]);
  return {
    valid,
    eigenvalues,
    points: rows.length,
    partial: rows.length < problem.data.rows.length,
    asymmetry: asymmetry && { ...asymmetry, rows: inScene(asymmetry.rows) },
    witness: witness && {
      ...witness,
      rows: inScene(witness.rows),
      matrix: svm.kernelMatrix(
        witness.rows.map((at) => x[at]),
        options,
      ),
    },
  };
}

export type MercerResult = ReturnType<typeof mercerTest>;

export function newestProblem({ problem }: Session): Problem {
  if (!problem?.data.rows.length) throw new SvmError("cancelled", "There are no points yet.");
  return problem;
}

/** Why no model could be trained with a formula, with the scene's rows that show it. */
export interface Objection {
  rows: number[];
  /** K of the two rows in each order. Without these, the formula has no finite value at the rows. */
  asymmetry?: readonly number[];
}

function objectionTo(svm: Svm, problem: Problem): Objection | undefined {
  let rows: ArrayLike<number> = problem.data.rows;
  try {
    const sample = kernelSample(svm, problem, VETTED_POINTS);
    rows = sample.rows;
    const { asymmetry } = svm.mercer(sample.x, sample.options);
    return asymmetry
      ? { rows: asymmetry.rows.map((at) => rows[at]), asymmetry: asymmetry.values }
      : undefined;
  } catch (error) {
    if (!(error instanceof SvmError)) throw error;
    return error.rows.length ? { rows: error.rows.map((at) => rows[at]) } : undefined;
  }
}

export const KERNEL_JOBS = {
  mercer: (session: Session, _: object) => mercerTest(session.svm, newestProblem(session)),

  /** Tries the scene's points under other options, before those replace a model that works. */
  vetFormula: ({ svm, problem }: Session, options: Options) =>
    problem?.data.rows.length ? objectionTo(svm, { data: problem.data, options }) : undefined,
};

declare module "./jobs.ts" {
  interface Jobs extends Readonly<typeof KERNEL_JOBS> {}
}
