import { range } from "d3-array";
import fc from "fast-check";
import { randomSource } from "../../shapes.mjs";
import { attempt, svm } from "./library.ts";

export const types = [
  "C-classification",
  "nu-classification",
  "one-classification",
  "eps-regression",
  "nu-regression",
];
export const convexKernels = ["radial", "linear", "polynomial", "quadratic", "truncated-radial"];
export const kernels = [...convexKernels, "sigmoid"];

/** The seven points of an exercise in Hsuan-Tien Lin's course, whose answers are worked out by hand. */
export const seven = [
  [1, 0],
  [0, 1],
  [0, -1],
  [-1, 0],
  [0, 2],
  [0, -2],
  [-2, 0],
];
export const signs = [-1, -1, -1, 1, 1, 1, 1];

/** Overlapping clouds, one a class, with targets that suit the formulation. */
export function clouds({
  type = "C-classification",
  rows = 40,
  columns = 2,
  classes = 2,
  seed = 1,
  spread = 0.6,
}) {
  const { normal } = randomSource(seed);
  const centre = (row, column) => Math.cos((2 * Math.PI * row) / classes + (Math.PI / 2) * column);
  const x = range(rows).map((row) => range(columns).map((column) => centre(row, column) + spread * normal()));
  if (type === "one-classification") return { x, y: null };
  if (type.endsWith("regression")) return { x, y: x.map(([first]) => 3 * Math.sin(2 * first) + normal()) };
  return { x, y: x.map((_, row) => "abcdefgh"[row % classes]) };
}

/** Random problems, as the few numbers that make them, so that a failure prints briefly. */
export const problems = (type, kernelNames = convexKernels, options = {}) =>
  fc.record({
    data: fc.record({
      type: fc.constant(type),
      rows: fc.integer({ min: 12, max: 70 }),
      columns: fc.integer({ min: 1, max: 5 }),
      classes: fc.integer({ min: 2, max: 4 }),
      seed: fc.integer({ min: 1, max: 1e6 }),
    }),
    options: fc.record({
      type: fc.constant(type),
      kernel: fc.constantFrom(...kernelNames),
      gamma: fc.constantFrom(0.5, 0.05, 2),
      degree: fc.integer({ min: 1, max: 4 }),
      coef0: fc.constantFrom(1, 0),
      cost: fc.constantFrom(1, 0.03, 30, 1000),
      nu: fc.constantFrom(0.6, 0.35, 0.8),
      epsilon: fc.constantFrom(0.1, 0, 0.7),
      scale: fc.boolean(),
      shrinking: fc.boolean(),
      ...options,
    }),
  });

/** Trains, and passes over a random problem whose ν leaves no margin, or one too thin to divide by. */
export function trainFeasible(x, y, options) {
  const { value, error } = attempt(() => svm.train(x, y, options));
  fc.pre(
    !(options.type === "nu-classification" && ["infeasible-nu", "ill-conditioned"].includes(error?.code)),
  );
  if (error) throw error;
  return value;
}

export function forAll(arbitrary, check, numRuns = 40) {
  const seed = Number(process.env.SEED ?? 1);
  fc.assert(fc.property(arbitrary, check), { seed, numRuns, maxSkipsPerRun: 2, includeErrorInReport: true });
}
