// Points in three coordinates, and the plane that parts them, in a box that runs from −1 to 1.
import { mean } from "d3-array";
import type { Equation } from "../../../../../wasm/src/kernel-types.ts";
import type { Pixel } from "../../../plot/tools.ts";
import type { Range } from "../../../scene/scene.ts";
import { camera, type Pose, projection, type Size } from "../surface/relief-camera.ts";

export type Place = number[];

const CORNERS = [-1, 1].flatMap((x) => [-1, 1].flatMap((y) => [-1, 1].map((z) => [x, y, z])));

/** Two corners share an edge if they differ in one coordinate. */
export const EDGES = CORNERS.flatMap((from) =>
  [0, 1, 2].flatMap((axis) => (from[axis] < 0 ? [[from, from.with(axis, 1)]] : [])),
);

export const inBox = (z: Place, ranges: readonly Range[]) =>
  z.map((value, axis) => (2 * (value - ranges[axis][0])) / (ranges[axis][1] - ranges[axis][0]) - 1);

/** Where a place is drawn, and the direction in the box that leads away from the eye. */
export function viewOf(pose: Pose, size: Size) {
  const matrix = camera(pose, size);
  const [a, b] = matrix;
  const away = [0, 1, 2].map(
    (axis) => a[(axis + 2) % 3] * b[(axis + 1) % 3] - a[(axis + 1) % 3] * b[(axis + 2) % 3],
  );
  return { pixel: projection(matrix, size), away };
}

/** A first-order f as a function of a place in the box. A boundary of higher order is no plane. */
export function planeOf(
  { terms }: Equation,
  ranges: readonly Range[],
): ((place: Place) => number) | undefined {
  if (terms.some(({ factors }) => factors.length > 1)) return undefined;
  const z = (place: Place, axis: number) =>
    ranges[axis][0] + ((place[axis] + 1) / 2) * (ranges[axis][1] - ranges[axis][0]);
  return (place) =>
    terms.reduce(
      (sum, { factors: [axis], coefficient }) =>
        sum + coefficient * (axis === undefined ? 1 : z(place, axis)),
      0,
    );
}

/** The outline of the plane within the box, as it is drawn: the places where it crosses edges, in order round them. */
export function outlineOf(f: (place: Place) => number, pixel: (place: Place) => Pixel): Pixel[] {
  const crossings = EDGES.filter(([from, to]) => f(from) > 0 !== f(to) > 0).map(([from, to]) => {
    const share = f(from) / (f(from) - f(to));
    return pixel(from.map((value, axis) => value + share * (to[axis] - value)));
  });
  const [left = 0, top = 0] = [0, 1].map((axis) => mean(crossings, (each) => each[axis]));
  const angle = ([x, y]: Pixel) => Math.atan2(y - top, x - left);
  return crossings.sort((a, b) => angle(a) - angle(b));
}
