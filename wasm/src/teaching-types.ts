import type { Model, Options, Points, Scaling, Targets } from "./types.ts";

/** One machine's optimality conditions. Each array has one entry for each of `rows`. */
export interface Optimality {
  /** The rows that the machine was trained on, ascending. */
  rows: Int32Array;
  /** ±1, or 1 for one class, or a regression's scaled target. */
  y: Float64Array;
  alpha: Float64Array;
  /** The most that α may be. For ν-classification, the C that gives the same f. */
  bound: Float64Array;
  /** y·f, or in a regression y − f. */
  score: Float64Array;
  slack: Float64Array;
  /** 0 where α = 0, 2 where it is at its bound, and 1 between. */
  cases: Uint8Array;
  /** The b that would put the point on its margin. It is the true one only in case 1. */
  biases: Float64Array;
  /** 1/‖w‖. These six need a kernel that is definite, or that passes Mercer's test on the machine's rows. */
  margin?: number;
  /** ½‖w‖². */
  norm?: number;
  /** The rest of the primal objective. */
  penalty?: number;
  primal?: number;
  /** As a maximum, so never above the primal. */
  dual?: number;
  gap?: number;
}

/** f at one place, term by term, in the order of the machine's `support`. */
export interface Shares {
  kernel: Float64Array;
  /** coefficient·K. */
  shares: Float64Array;
  sum: number;
  /** `sum` plus the bias. */
  f: number;
}

/** A kernel. The Gaussian's transform is cut after the order `degree`. */
export type Transform = Pick<Options, "kernel" | "gamma" | "degree" | "coef0">;

/** Φ of two points, feature by feature. */
export interface Expansion {
  /** The columns that each feature multiplies together: `[0, 0, 1]` is x₁²x₂. */
  factors: number[][];
  /** What multiplies that product. The Gaussian's exp(−γ‖x‖²) comes on top. */
  weights: Float64Array;
  first: Float64Array;
  second: Float64Array;
  products: Float64Array;
  /** Φ(x)·Φ(x′). */
  product: number;
  /** K(x, x′), from its own formula. */
  kernel: number;
}

export interface Effort {
  features: number;
  /** Multiplications for two transforms and their inner product. */
  direct: number;
  /** Multiplications for K. */
  trick: number;
}

/** Points go in in the data's own units. Results are in the kernel's: scaled, a regression's y included. */
export interface Teaching {
  /** `x` and `y` are what the model was trained on. */
  optimality(model: Model, x: Points, y: Targets, machine?: number): Optimality;
  shares(model: Model, place: ArrayLike<number>, machine?: number): Shares;
  /** w, for the linear kernel. */
  normal(model: Model, machine?: number): Float64Array;
  /** Qₙₘ = signₙ·signₘ·K(xₙ, xₘ), row after row, for at most 2,000 points. */
  dualMatrix(model: Model, x: Points, signs: ArrayLike<number>): Float64Array;
  /** For a second-order kernel, two numbers a point: f's second-order part, and that less f, which is a plane. */
  lift(model: Model, x: Points, machine?: number): Float64Array;
  expand(
    first: ArrayLike<number>,
    second: ArrayLike<number>,
    transform: Transform,
    scaling?: Scaling,
  ): Expansion;
  effort(columns: number, transform: Transform): Effort;
}
