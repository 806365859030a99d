// Seeded random problems of every type, kernel and shape, in search of a corner where the peer is the faster.
import { range } from "d3-array";
import { randomSource } from "../shapes.mjs";

const types = [
  "C-classification",
  "C-classification",
  "C-classification",
  "nu-classification",
  "eps-regression",
  "nu-regression",
  "one-classification",
];
const kernels = ["radial", "radial", "radial", "linear", "linear", "polynomial", "quadratic", "sigmoid"];

/** A bound on rows² × (columns + 20), at which the peer takes a few seconds. It admits 20,000 × 5. */
const mostWork = 1e10;

function drawCase({ uniform }, size) {
  const pick = (list) => list[Math.floor(uniform() * list.length)];
  const between = (least, most) => Number((least * (most / least) ** uniform()).toPrecision(2));
  const whole = (least, most) => Math.round(between(least, most));
  let rows;
  let columns;
  do [rows, columns] = [whole(10, 20000), whole(1, 10000)];
  while (rows ** 2 * (columns + 20) > size * mostWork);

  const [type, kernel] = [pick(types), pick(kernels)];
  const options = { type, kernel };
  if (kernel !== "linear" && kernel !== "quadratic")
    options.gamma = between(0.1 / columns, (kernel === "radial" ? 10 : 1) / columns);
  if (kernel === "polynomial") Object.assign(options, { degree: pick([2, 3, 4]), coef0: pick([0, 1]) });
  if (type === "C-classification" || type.endsWith("regression")) options.cost = between(0.1, 100);
  if (/^(nu|one)/.test(type)) options.nu = between(0.05, 0.7);
  const many = /^(C|nu)-classification/.test(type) && uniform() < 0.5;
  const classes = many ? Math.min(256, whole(3, Math.min(256, rows / 2))) : 2;
  const texture = pick(["independent", "correlated", "correlated", "sparse"]);
  return { data: "random", rows, columns, classes, noise: between(0.2, 3), texture, options };
}

/** `size` scales the bound on a problem's work. */
export function surveyCases(seed, count, size) {
  // Neighbouring seeds would otherwise begin with nearly the same numbers.
  const random = randomSource(Math.abs(Math.sin(seed)));
  return range(count).map(() => drawCase(random, size));
}
