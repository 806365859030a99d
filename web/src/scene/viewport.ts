import { extent } from "d3-array";
import type { Marks } from "./marks.ts";
import { coordinates } from "./plane.ts";
import { isDrawn, type Range, type Scene, type Viewport } from "./scene.ts";

const HOME: Range = [-1.15, 1.15];
const PADDING = 0.08;

const tidy = (value: number, span: number) => {
  const digits = Math.ceil(Math.log10(Math.abs(value) / span + 1)) + 4;
  return Number(value.toPrecision(Math.min(digits, 17)));
};

function rangeAround(values: number[]): Range {
  const [low = 0, high = 0] = extent(values);
  const pad = (high - low) * PADDING || Math.abs(low) * PADDING || 1;
  return [tidy(low - pad, pad), tidy(high + pad, pad)];
}

/** The viewport that shows all the points. Drawn points that span about ±1 all get the same one. */
export function fitViewport(scene: Pick<Scene, "columns" | "points" | "axes" | "components">): Viewport {
  const [x, y] = [0, 1].map((axis) => scene.points.map(coordinates(scene, axis)).filter(Number.isFinite));
  const atHome = (value: number) => Math.abs(value) <= HOME[1];
  if (isDrawn(scene) && x.every(atHome) && y.every(atHome)) return { x: HOME, y: HOME };
  return { x: rangeAround(x), y: rangeAround(y) };
}

/**
 * On equal axes a plot shows a `window` that is wider or taller than its viewport. This widens the viewport to hold
 * every point in that window, so that a plot of another shape shows them too.
 */
export function viewportShowing(
  viewport: Viewport,
  window: Viewport,
  { x, y }: Pick<Marks, "x" | "y">,
): Viewport {
  const within = ([low, high]: Range, value: number) => low <= value && value <= high;
  const seen = (_: number, row: number) => within(window.x, x[row]) && within(window.y, y[row]);
  const widened = (range: Range, values: Float64Array): Range => {
    const [low = range[0], high = range[1]] = extent(values.filter(seen));
    const pad = (Math.max(high, range[1]) - Math.min(low, range[0])) * (PADDING / 2);
    return [
      low < range[0] ? tidy(low - pad, pad) : range[0],
      high > range[1] ? tidy(high + pad, pad) : range[1],
    ];
  };
  return { x: widened(viewport.x, x), y: widened(viewport.y, y) };
}

/** Scales a viewport by `factor` about a place, then shifts it. It stops where float64 would blur. */
export function moveViewport(
  viewport: Viewport,
  factor: number,
  about: readonly [number, number],
  shift: readonly [number, number] = [0, 0],
): Viewport {
  const [x, y] = [viewport.x, viewport.y].map((range, axis): Range => {
    const move = (end: number) => about[axis] + (end - about[axis]) * factor + shift[axis];
    return [move(range[0]), move(range[1])];
  });
  const usable = ([low, high]: Range) => high - low > 1e-10 * Math.abs(low) + 1e-100 && high - low < 1e100;
  return usable(x) && usable(y) ? { x, y } : viewport;
}
