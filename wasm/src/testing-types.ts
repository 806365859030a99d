import type { Control, Label, Options, Points, Targets } from "./types.ts";

/** What each threshold on f would call positive. Entry k counts the rows with f ≥ `thresholds[k]`. */
export interface Roc {
  /** `Infinity`, and then the distinct values of f, descending. */
  thresholds: Float64Array;
  truePositives: Float64Array;
  falsePositives: Float64Array;
  /** Under the ROC curve. */
  area: number;
  /** The area under the precision-recall curve, as Σ precision × the step in recall. */
  averagePrecision: number;
}

/** For each row, what the model that was trained without its fold says. */
export interface OutOfFold {
  /** One row of machines a point. */
  decisionValues: Float64Array;
  predicted: Label[];
}

/** A point, or with `radius` a disc, or with `side` a square along the axes. */
export interface MixturePart {
  centre: readonly [number, number];
  /** From 0. */
  class: number;
  /** 1 by default. */
  weight?: number;
  radius?: number;
  side?: number;
}

/** A law of points in a plane: choose a part by its weight, then a place evenly in it, and add Gaussian noise. */
export interface Mixture {
  parts: readonly MixturePart[];
  /** The noise's standard deviation. */
  deviation: number;
}

export interface BayesRule {
  /** The most probable class at each point. */
  classes: Float64Array;
  /** The logarithm of its odds against the runner-up. */
  leads: Float64Array;
}

export interface Testing {
  /** `signs` has 1 for a positive row and −1 for a negative one. */
  roc(f: ArrayLike<number>, signs: ArrayLike<number>): Roc;
  /** Uses the folds of `train` and `tune`: `options.cross` of them, or else 10. */
  crossPredict(x: Points, y: Targets, options?: Options): OutOfFold;
  crossPredictAsync(x: Points, y: Targets, options?: Options, control?: Control): Promise<OutOfFold>;
  bayes(mixture: Mixture, x: Points): BayesRule;
}
