import type { Trainer } from "./types.ts";

/** Between them, these use the methods of most two-column problems, and the code that every call passes through. */
const EXERCISES = [
  { rows: 500, gamma: 3, cost: 100, times: 1 },
  { rows: 2000, gamma: 1, cost: 10, times: 2 },
  { rows: 40, gamma: 1, cost: 1, times: 15 },
];

/**
 * A JavaScript engine compiles each function when it is first called, and optimises it in the background only once it
 * has run for a while. A few made-up trainings start both before the caller's first one.
 */
export function warmUp(svm: Trainer): void {
  for (const { rows, gamma, cost, times } of EXERCISES) {
    const x = Array.from({ length: rows }, (_, row) => [Math.sin(row ** 2), Math.sin(row ** 3 + 1)]);
    const y = x.map(([u, v], row) => Number(4 * u * v > Math.sin(7 * row ** 2)));
    for (let time = 0; time < times; time++) svm.train(x, y, { gamma, cost });
  }
}
