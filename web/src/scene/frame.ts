import { ticks } from "d3-array";
import type { Place } from "./plane.ts";
import type { Range, Viewport } from "./scene.ts";

/** A plot's size in CSS pixels, and the part of the data's plane that fills it. */
export interface Frame {
  width: number;
  height: number;
  window: Viewport;
}

const span = (range: Range) => range[1] - range[0];

/** With `equal` axes, the viewport grows along one of them until a unit is as long on both. */
export function frameOf(viewport: Viewport, width: number, height: number, equal: boolean): Frame {
  if (!equal) return { width, height, window: viewport };
  const unit = Math.max(span(viewport.x) / width, span(viewport.y) / height);
  const around = ([low, high]: Range, pixels: number): Range => [
    (low + high - unit * pixels) / 2,
    (low + high + unit * pixels) / 2,
  ];
  return { width, height, window: { x: around(viewport.x, width), y: around(viewport.y, height) } };
}

export const pixelX = ({ window: { x }, width }: Frame, value: number) => ((value - x[0]) / span(x)) * width;
export const pixelY = ({ window: { y }, height }: Frame, value: number) =>
  ((y[1] - value) / span(y)) * height;

export function placeAt({ window: { x, y }, width, height }: Frame, left: number, top: number): Place {
  return [x[0] + (left / width) * span(x), y[1] - (top / height) * span(y)];
}

export interface Tick {
  value: number;
  pixel: number;
  label: string;
}

const TICK_SPACING = 90;

export function ticksOf(frame: Frame): { x: Tick[]; y: Tick[] } {
  const along = (range: Range, length: number, toPixel: typeof pixelX) =>
    ticks(range[0], range[1], Math.max(4.5, length / TICK_SPACING)).map((value) => ({
      value,
      pixel: toPixel(frame, value),
      label: String(value).replace("-", "−"),
    }));
  return { x: along(frame.window.x, frame.width, pixelX), y: along(frame.window.y, frame.height, pixelY) };
}
