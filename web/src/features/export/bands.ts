import { contours } from "d3-contour";
import { type Frame, pixelX, pixelY } from "../../scene/frame.ts";
import type { Rgb } from "../../scene/palette.ts";
import type { Viewport } from "../../scene/scene.ts";
import { type Point, pathOf } from "./simplify.ts";

/** A picture's tint, as RGBA bytes. */
export interface Tint extends Viewport {
  pixels: { width: number; height: number; data: Uint8ClampedArray };
}

export interface Band {
  path: string;
  colour: Rgb;
  opacity: number;
}

/** Out of 255: the opacity that one band adds. */
const STEP = 8;
/** In pixels. It takes the grid's steps out of a band's edge. */
const TOLERANCE = 0.75;

/** A canvas keeps faint colours only roughly, so each pixel goes to the nearest of the colours in use. */
function opacities({ data }: Tint["pixels"], colours: readonly Rgb[]): Uint8Array[] {
  const planes = colours.map(() => new Uint8Array(data.length / 4));
  for (let at = 0; at < data.length; at += 4) {
    let [nearest, least] = [0, Infinity];
    for (let index = 0; index < colours.length; index++) {
      const colour = colours[index];
      const gap =
        (data[at] - colour[0]) ** 2 + (data[at + 1] - colour[1]) ** 2 + (data[at + 2] - colour[2]) ** 2;
      if (gap < least) [nearest, least] = [index, gap];
    }
    planes[nearest][at / 4] = data[at + 3];
  }
  return planes;
}

/** Traces a tint as nested filled contours, whose opacities add up to its own within half a step. */
export function bandsOf({ pixels, x, y }: Tint, colours: readonly Rgb[], frame: Frame): Band[] {
  const { width, height } = pixels;
  const tracer = contours().size([width, height]).smooth(false);
  const place = ([column, row]: number[]): Point => [
    pixelX(frame, x[0] + (column / width) * (x[1] - x[0])),
    pixelY(frame, y[1] - (row / height) * (y[1] - y[0])),
  ];
  return opacities(pixels, colours).flatMap((plane, index) => {
    const present = new Set(plane);
    const bands: Band[] = [];
    let below = 0;
    for (let level = STEP; level <= 255; level += STEP) {
      const from = level - STEP / 2;
      if (![...present].some((value) => value >= from && value < from + STEP)) continue;
      const rings = tracer.contour(plane as unknown as number[], from).coordinates.flat();
      const path = pathOf(
        rings.map((ring) => ring.map(place)),
        TOLERANCE,
      );
      bands.push({ path, colour: colours[index], opacity: (level - below) / (255 - below) });
      below = level;
    }
    return bands;
  });
}
