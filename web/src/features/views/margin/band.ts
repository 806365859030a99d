import type { Place } from "../../../scene/plane.ts";
import type { Viewport } from "../../../scene/scene.ts";
import type { Line } from "./line-jobs.ts";

/** A line through two places, with a margin on each side. Lengths and right angles are those of the scaled columns. */
export interface Band {
  ends: readonly [Place, Place];
  margin: number;
  /** One scaled unit along each axis. */
  unit: Place;
}

/** The place at a share of the way from one end to the other, and `off` scaled units to the side. */
export function placeOn({ ends: [from, to], unit }: Band, share: number, off = 0): Place {
  const along = [0, 1].map((axis) => (to[axis] - from[axis]) / unit[axis]);
  const side = [-along[1], along[0]].map((each) => each / Math.hypot(...along));
  const [x, y] = [0, 1].map((axis) => from[axis] + unit[axis] * (share * along[axis] + off * side[axis]));
  return [x, y];
}

/** The f that is 0 on the line, and 1 one margin to its side. */
export function lineOf(band: Band): Line {
  const [[from], beside] = [band.ends, placeOn(band, 0, 1)];
  const [a, b] = [0, 1].map((axis) => (beside[axis] - from[axis]) / band.unit[axis] ** 2 / band.margin);
  return { w: [a, b], bias: -a * from[0] - b * from[1] };
}

export const valueAt = ({ w, bias }: Line, [x, y]: Place) => w[0] * x + w[1] * y + bias;

/** A line's band with both ends well inside a window, unless the line misses it. */
export function bandWithin(line: Line, unit: Place, window: Viewport): Band | undefined {
  const { x, y } = window;
  const corners: Place[] = [
    [x[0], y[0]],
    [x[1], y[0]],
    [x[1], y[1]],
    [x[0], y[1]],
  ];
  const between = (from: Place, to: Place, share: number): Place => [
    from[0] + share * (to[0] - from[0]),
    from[1] + share * (to[1] - from[1]),
  ];
  const crossing = (rising: boolean) => {
    const sides = corners.map((corner, at) => [corner, corners[(at + 1) % 4]]);
    const [from, to] =
      sides.find((side) => side.every((end, at) => valueAt(line, end) > 0 === (rising === (at === 1)))) ?? [];
    return from && between(from, to, valueAt(line, from) / (valueAt(line, from) - valueAt(line, to)));
  };
  const [first, last] = [crossing(false), crossing(true)];
  if (!first || !last) return undefined;
  const margin = 1 / Math.hypot(line.w[0] * unit[0], line.w[1] * unit[1]);
  return { ends: [between(first, last, 0.14), between(first, last, 0.86)], margin, unit };
}
