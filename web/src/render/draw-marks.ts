import { type Context, drawGlyph } from "./draw-glyph.ts";
import { drawStamps } from "./draw-stamps.ts";
import type { Frame } from "./frame.ts";
import { glyphsOf, type Marks, markRadius, visibleRows } from "./marks.ts";
import type { Palette } from "./palette.ts";

/** Past this many in view, marks are stamped into the pixels, which is far quicker than a path for each. */
const MOST_PATHS = 400;

function drawPaths(context: Context, frame: Frame, palette: Palette, marks: Marks, rows: number[]): void {
  const radius = markRadius(frame, rows.length);
  const glyphs = glyphsOf(frame, marks, rows, radius);
  for (const { left, top, group, flags } of glyphs) {
    context.save();
    context.transform(radius, 0, 0, radius, left, top);
    drawGlyph(context, palette, group, flags);
    context.restore();
  }
  context.font = `600 ${Math.max(8, 2 * radius)}px ${palette.font}`;
  context.fillStyle = palette.ink;
  for (const { left, top, count } of glyphs) {
    if (count) context.fillText(String(count), left + 1.5 * radius, top - 1.6 * radius);
  }
}

/** Draws the points. It needs a cleared canvas of its own, scaled to CSS pixels. */
export function drawMarks(context: Context, frame: Frame, palette: Palette, marks: Marks): void {
  const rows = visibleRows(frame, marks);
  (rows.length > MOST_PATHS ? drawStamps : drawPaths)(context, frame, palette, marks, rows);
}
