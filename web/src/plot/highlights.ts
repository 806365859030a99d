import { pixelX, pixelY } from "../scene/frame.ts";
import { type Marks, markRadius } from "../scene/marks.ts";
import type { Place } from "../scene/plane.ts";
import { GLYPH_EXTENT } from "./glyph.ts";
import type { Overlay } from "./plot-canvas.ts";

/** Circles of `radius` CSS pixels round some places. */
export function circles(places: readonly Place[], radius: number, width: number): Overlay {
  return (context, frame, palette) => {
    context.strokeStyle = context.fillStyle = palette.ink;
    context.lineWidth = width;
    for (const [x, y] of places) {
      context.beginPath();
      context.arc(pixelX(frame, x), pixelY(frame, y), radius, 0, 2 * Math.PI);
      context.globalAlpha = 0.1;
      context.fill();
      context.globalAlpha = 0.8;
      context.stroke();
    }
  };
}

/** The keyboard's cursor. */
export function crosshair([x, y]: Place): Overlay {
  return (context, frame, palette) => {
    context.translate(pixelX(frame, x), pixelY(frame, y));
    const arms = new Path2D("M-14 0h10M4 0h10M0 -14v10M0 4v10");
    for (const [strokeStyle, lineWidth] of [
      [palette.paper, 5],
      [palette.ink, 2],
    ]) {
      Object.assign(context, { strokeStyle, lineWidth }).stroke(arms);
    }
  };
}

/** Picks out some rows, such as the selected one. */
export function halo({ x, y }: Marks, rows: readonly number[]): Overlay {
  const places = rows.map((row): Place => [x[row], y[row]]);
  return (context, frame, palette) =>
    circles(places, 3 + GLYPH_EXTENT * markRadius(frame, x.length), 2)(context, frame, palette);
}
