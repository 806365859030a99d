// A student's formula is judged by its values, so any way of writing the same function will do.
import type { Svm } from "../../../../wasm/src/create.ts";
import { SvmError } from "../../../../wasm/src/error.ts";
import { kernelSample, mercerTest } from "../../engine/kernel-jobs.ts";
import type { Problem } from "../../scene/problem.ts";

/** The conditions of a task that are about its kernel or transform. */
export interface FormulaCheck {
  formula?: string;
  transform?: readonly string[];
  valid?: boolean;
}

/** For each of those conditions that was asked about: whether the scene has that formula, or passes Mercer's test. */
export type FormulaValues = Partial<Record<keyof FormulaCheck, boolean>>;

const COMPARED_POINTS = 20;
/** Two ways of writing a formula differ by rounding, and √2 may be typed as 1.41421. */
const AGREEMENT = 1e-5;

function agree(own: () => Float64Array, wanted: () => Float64Array): boolean {
  try {
    const [found, expected] = [own(), wanted()];
    const size = expected.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    const isNear = (value: number, at: number) =>
      Math.abs(value - expected[at]) <= AGREEMENT * (Math.abs(expected[at]) + AGREEMENT * size);
    return found.length === expected.length && found.every(isNear);
  } catch (error) {
    if (error instanceof SvmError) return false;
    throw error;
  }
}

export function formulaValues(
  svm: Svm,
  problem: Problem,
  { formula, transform, valid }: FormulaCheck,
): FormulaValues {
  const { x, options } = kernelSample(svm, problem, COMPARED_POINTS);
  // Points on a grid can hide a difference, as x and x³ agree at −1, 0 and 1. Places between them show it.
  const between = x.map((point, at) =>
    point.map((value, column) => 0.63 * value + 0.37 * x[(at + 1) % x.length][column]),
  );
  const places = [...x, ...between];
  const { gamma, coef0, degree } = options;
  const zOf = (formulas: readonly string[] = []) =>
    svm.transform(places, { transform: formulas, gamma, coef0, degree });
  const matrixOf = (kernel: typeof options) => svm.kernelMatrix(places, { ...kernel, scale: false });
  return {
    valid: valid === undefined ? undefined : mercerTest(svm, problem).valid,
    transform:
      transform &&
      agree(
        () => zOf(options.transform),
        () => zOf(transform),
      ),
    formula:
      formula === undefined
        ? undefined
        : agree(
            () => matrixOf(options),
            () => matrixOf({ kernel: "custom", formula, gamma, coef0, degree }),
          ),
  };
}
