import type { Control, Model, Points, Targets } from "./types.ts";

/** f(x) = w·x + bias, in the data's own units. */
export interface Plane {
  w: ArrayLike<number>;
  bias: number;
}

export interface TrialOptions {
  /** C, or one for each row. It is 1 by default, and `Infinity` for the hard margin. */
  cost?: number | ArrayLike<number>;
  /** What each column is divided by before ‖w‖ is measured, as in a model's `scaling.scale`. */
  scale?: ArrayLike<number>;
}

/** What a line costs in the primal problem. */
export interface Trial {
  /** y·f for each row. */
  score: Float64Array;
  slack: Float64Array;
  /** How many points are not on their own side. */
  errors: number;
  /** 1/‖w‖, in scaled units. */
  margin: number;
  /** The widest margin that no point would enter. It is negative where there are errors. */
  clearance: number;
  /** ½‖w‖². */
  norm: number;
  totalSlack: number;
  /** Σ cost·slack, which is `Infinity` where a hard margin has any slack. */
  penalty: number;
  objective: number;
}

export type LossName = "hinge" | "logistic" | "zero-one" | "epsilon-insensitive";

export interface Ties {
  /** For each of `optimality`'s rows, 1 where it is on the margin, within the tolerance. */
  onMargin: Uint8Array;
  /** Whether no other α gives the same f. Absent for an indefinite kernel, and past 300 rows on the margin. */
  unique?: boolean;
}

/** Lines, hulls and losses. Where a function takes a model with `x` and `y`, they are what it was trained on. */
export interface Primal {
  /** w and b in the data's own units, for the linear kernel. */
  plane(model: Model, machine?: number): Plane & { w: Float64Array };
  /** `signs` has 1 or −1 for each row. */
  tryLine(x: Points, signs: ArrayLike<number>, line: Plane, options?: TrialOptions): Trial;
  /** The rows at the corners of the hull of points in a plane, anticlockwise. */
  convexHull(x: Points): Int32Array;
  /** For a linear hard margin, the ends of the shortest segment between the classes' hulls: the earlier's first. */
  closestPoints(model: Model, machine?: number): [Float64Array, Float64Array];
  /** The loss at each score: y·f, or for the ε-insensitive loss y − f. */
  loss(name: LossName, scores: ArrayLike<number>, epsilon?: number): Float64Array;
  ties(model: Model, x: Points, y: Targets, machine?: number): Ties;
  /** Logistic regression with one machine's rows, kernel, scaling and C. Its f is the later class's log-odds. */
  logistic(model: Model, x: Points, y: Targets, machine?: number): Model;
  logisticAsync(model: Model, x: Points, y: Targets, machine?: number, control?: Control): Promise<Model>;
}
