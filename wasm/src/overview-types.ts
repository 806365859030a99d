import type { Model, Points, Targets } from "./types.ts";

/** The first two principal components. A point's coordinate on one is Σ loading·(x − center)/scale. */
export interface Components {
  center: Float64Array;
  scale: Float64Array;
  /** Loadings of length 1, of which the largest in size is positive. */
  first: Float64Array;
  second: Float64Array;
  /** The share of the total variance along each of the two. */
  shares: Float64Array;
}

/** Ways to see a table of many columns on a flat plot. */
export interface Overview {
  /** As R's `prcomp` gives them. The columns are standardised first, unless `scale` is false. */
  principalComponents(x: Points, scale?: boolean): Components;
  /** The two columns that separate the classes best, or the one that best predicts a regression's targets. */
  bestColumns(x: Points, y: Targets, regression?: boolean): number[];
  /** For each column, how far f typically moves when that column moves by its standard deviation in `x`. */
  importance(model: Model, x: Points): Float64Array;
}
