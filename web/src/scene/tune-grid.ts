/** The values that the Tune view tries, and puts on the plot at a click, unless it is given others. */
export const TUNE_GRID = {
  gamma: [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100],
  cost: [0.01, 0.1, 1, 10, 100, 1000, 10_000],
  nu: [0.7, 0.5, 0.3, 0.2, 0.1, 0.05],
};
