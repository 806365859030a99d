// Seeded tables of any size, with columns of about unit variance.
import { range } from "d3-array";
import { randomSource } from "../shapes.mjs";

/**
 * Each row has a few hidden coordinates, which lie `noise` from its class's centre or give its target.
 * `texture` says how the columns show them: "independent" adds columns of pure noise, "correlated" mixes the
 * coordinates into every column, and "sparse" turns such a mix into indicators, a tenth of which are on.
 */
export function randomTable(
  { rows, columns, classes = 2, noise = 1, texture = "independent", options },
  seed,
) {
  const { normal, uniform } = randomSource(seed);
  const hidden = range(Math.min(columns, 8));
  const regression = options.type?.endsWith("regression");
  const centres = range(classes).map(() => hidden.map(() => (regression ? 0 : normal())));
  const spread = regression ? 1 : noise;
  const unit = regression ? 1 : Math.hypot(1, noise);
  const mixes = range(columns).map((at) => [
    at % hidden.length,
    Math.floor(uniform() * hidden.length),
    normal(),
  ]);
  const mixed = (z, [first, second, share]) =>
    (z[first] + share * z[second] + 0.5 * normal()) / Math.hypot(1, share, 0.5);
  const cell = {
    independent: (z, at) => z[at] ?? normal(),
    correlated: (z, at) => mixed(z, mixes[at]),
    sparse: (z, at) => (mixed(z, mixes[at]) > 1.28 ? 3 : 0),
  }[texture];

  const points = range(rows).map((row) =>
    centres[row % classes].map((at) => (at + spread * normal()) / unit),
  );
  return {
    x: points.map((z) => mixes.map((_, at) => cell(z, at))),
    y: points.map((z, row) =>
      regression ? Math.sin(2 * z[0]) + z.at(-1) + 0.3 * noise * normal() : row % classes,
    ),
  };
}
