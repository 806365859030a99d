import { classColour, css, type Palette } from "../scene/palette.ts";
import { strokesOf } from "./glyph.ts";

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

const paths = new Map<string, Path2D>();

/** Draws a mark of radius 1 at the origin. */
export function drawGlyph(context: Context, palette: Palette, group: number, flags: number): void {
  const colours = { ...palette, class: css(classColour(palette, group)) };
  context.lineJoin = context.lineCap = "round";
  for (const { path, fill, stroke, width = 0, dash = [] } of strokesOf(group, flags)) {
    const shape = paths.get(path) ?? new Path2D(path);
    paths.set(path, shape);
    if (fill) {
      context.fillStyle = colours[fill];
      context.fill(shape);
    }
    if (stroke) {
      context.strokeStyle = colours[stroke];
      context.lineWidth = width;
      context.setLineDash(dash);
      context.stroke(shape);
    }
  }
}
