import type { Frame } from "../scene/frame.ts";
import { glyphsOf, type Marks, markRadius, visibleRows } from "../scene/marks.ts";
import type { Palette } from "../scene/palette.ts";
import { Crowd } from "./crowd.ts";
import { spritesFor } from "./sprites.ts";

/** Past this many in view, marks are drawn as a crowd, where coincident ones are no longer counted. */
const MOST_SINGLY = 400;

const crowds = new WeakMap<CanvasRenderingContext2D, Crowd>();

/** Draws the points on a canvas that is scaled to CSS pixels. */
export function drawMarks(
  context: CanvasRenderingContext2D,
  frame: Frame,
  palette: Palette,
  marks: Marks,
): void {
  const density = context.getTransform().a;
  const rows = visibleRows(frame, marks);
  const radius = markRadius(frame, rows.length);
  const sprites = spritesFor(context, palette, radius * density);
  context.save();
  context.resetTransform();
  if (rows.length > MOST_SINGLY) {
    const { canvas } = context;
    const known = crowds.get(context);
    const fits = known?.canvas.width === canvas.width && known.canvas.height === canvas.height;
    const crowd = fits && known.sprites === sprites ? known : new Crowd(canvas, sprites);
    crowds.set(context, crowd);
    crowd.draw(frame, density, marks);
    context.drawImage(crowd.canvas, 0, 0);
  } else {
    const glyphs = glyphsOf(frame, marks, rows, radius);
    const corner = (middle: number) => Math.round(middle * density) - sprites.reach;
    for (const { left, top, group, flags } of glyphs)
      context.drawImage(sprites.of(group, flags).image, corner(left), corner(top));
    context.scale(density, density);
    context.font = `600 ${Math.max(8, 2 * radius)}px ${palette.font}`;
    context.fillStyle = palette.ink;
    for (const { left, top, count } of glyphs) {
      if (count) context.fillText(String(count), left + 1.5 * radius, top - 1.6 * radius);
    }
  }
  context.restore();
}
