// A target turns a group's rows into one figure, `of(rows)`, which must be at `least` or at `most` some bound.
// Without a bound, the figure is only shown. Rows that lack the figure's key are not counted.
import { mean as average, max, min } from "d3-array";

/** The geometric mean of the ratios. */
export const mean = (bound, label = "mean", key = "ratio") => ({
  label,
  unit: "×",
  least: bound,
  of: (rows) => Math.exp(average(rows, (row) => Math.log(row[key]))),
});

export const least = (bound, label = "least", key = "ratio") => ({
  label,
  unit: "×",
  least: bound,
  of: (rows) => min(rows, (row) => row[key]),
});

export const atMost = (bound, label, key, unit) => ({
  label,
  unit,
  most: bound,
  of: (rows) => max(rows, (row) => row[key]),
});
