import type { JobInput } from "./jobs.ts";

const POINTS = 60;

/** A small problem like the usual first one: two classes that interlock, under a Gaussian. */
export function rehearsal(): JobInput<"update"> {
  const rows = Int32Array.from({ length: POINTS }, (_, row) => row);
  const x = Float64Array.from({ length: 2 * POINTS }, (_, at) => Math.sin(at * at));
  const y = Array.from(rows, (row) => (x[2 * row] * x[2 * row + 1] > 0 ? "A" : "B"));
  const features = [0, 1].map((column) => ({ column, name: `x${column + 1}` }));
  const heldOut = { x: new Float64Array(), y: [], rows: new Int32Array() };
  return {
    problem: {
      data: { x, y, rows, features, heldOut, missing: 0 },
      options: { type: "C-classification", gamma: 3, cost: 10, scale: false },
    },
    request: {
      window: { x: [-2, 2], y: [-1, 1] },
      width: 200,
      height: 100,
      density: 0.6,
      axes: [0, 1],
      at: [0, 0],
      classes: ["A", "B"],
      colours: [
        [0, 0, 0],
        [0, 0, 0],
      ],
      probability: false,
    },
    warm: false,
  };
}
