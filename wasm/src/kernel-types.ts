import type { FieldRequest, Model, Options, Points } from "./types.ts";

/** Points on which a kernel's matrix is not positive semidefinite. */
export interface Witness {
  /** Ascending. */
  rows: number[];
  /** c, one for each of `rows`. The largest is 1. */
  coefficients: number[];
  /** cᵀKc, which is below 0 by more than rounding. */
  sum: number;
}

/** Mercer's condition on some points. Passing is evidence that a kernel is valid; failing is proof that it is not. */
export interface Mercer {
  valid: boolean;
  symmetric: boolean;
  /** Descending. For an asymmetric kernel, they and the witness are those of (K + Kᵀ) / 2. */
  eigenvalues: number[];
  witness: Witness | null;
  /** Two rows, with K for them in that order and then in the other. */
  asymmetry: { rows: [number, number]; values: [number, number] } | null;
}

/** f multiplied out, in the data's own units, or in those of z where there is a transform. */
export interface Equation {
  /** The highest order first. `factors` are columns from 0: `[0, 0, 1]` is x₁²x₂, and `[]` the constant. */
  terms: { factors: number[]; coefficient: number }[];
  /** Where simple fractions fit f within 0.004, the coefficients are those, over this denominator. */
  denominator: number | null;
}

/** The options are those of `train`, and the points are transformed and scaled as it would do it. */
export interface Kernels {
  /** For at most 2,000 rows. */
  mercer(x: Points, options?: Options): Mercer;
  /** K between every two of at most 2,000 rows, row after row. */
  kernelMatrix(x: Points, options?: Options): Float64Array;
  /** K(·, pin) at every pixel, as `Model.field` gives f. `x` serves only to fix the scaling. */
  kernelField(x: Points, options: Options, pin: ArrayLike<number>, request: FieldRequest): Float32Array;
  /** z = Φ(x), unscaled, row after row. */
  transform(x: Points, options: Options): Float64Array;
  /** `null` unless the kernel is a polynomial in x·x′, with at most 100,000 terms. */
  equation(model: Model, machine?: number): Equation | null;
}
