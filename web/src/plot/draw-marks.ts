import { type Frame, pixelX, pixelY } from "../scene/frame.ts";
import { type Batch, changedRows, glyphsOf, type Marks, markRadius, visibleRows } from "../scene/marks.ts";
import type { Palette } from "../scene/palette.ts";
import { type Context, drawGlyph } from "./draw-glyph.ts";
import { drawStamps, type Patch } from "./draw-stamps.ts";
import { GLYPH_EXTENT } from "./glyph.ts";

/** Past this many in view, marks are stamped into the pixels, which is far quicker than a path for each. */
const MOST_PATHS = 400;
/** With more changed marks than this, drawing them all is as quick as mending. */
const MOST_CHANGES = 24;

function drawPaths(context: Context, frame: Frame, palette: Palette, { marks, rows, radius }: Batch): void {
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

function batchOf(frame: Frame, marks: Marks): Batch & { stamped: boolean } {
  const rows = visibleRows(frame, marks);
  return { marks, rows, radius: markRadius(frame, rows.length), stamped: rows.length > MOST_PATHS };
}

/** Draws the points. It needs a cleared canvas of its own, scaled to CSS pixels. */
export function drawMarks(context: Context, frame: Frame, palette: Palette, marks: Marks): void {
  const batch = batchOf(frame, marks);
  (batch.stamped ? drawStamps : drawPaths)(context, frame, palette, batch);
}

/** Turns a stamped drawing of `earlier` into one of `marks`, provided that few of them differ. Returns whether it did. */
export function mendMarks(
  context: Context,
  frame: Frame,
  palette: Palette,
  marks: Marks,
  earlier: Marks,
): boolean {
  const changed = changedRows(earlier, marks);
  if (changed.length > MOST_CHANGES) return false;
  const [before, batch] = [batchOf(frame, earlier), batchOf(frame, marks)];
  if (before.radius !== batch.radius || !before.stamped || !batch.stamped) return false;

  const reach = 2 + GLYPH_EXTENT * batch.radius;
  const places = [earlier, marks]
    .flatMap(({ x, y }) => changed.map((row) => [pixelX(frame, x[row]), pixelY(frame, y[row])]))
    .filter(([left, top]) => Math.abs(left) < frame.width + reach && Math.abs(top) < frame.height + reach);
  const density = context.getTransform().a;
  const side = Math.ceil(2 * reach * density);
  const patches = places.map(
    ([left, top]): Patch => [
      Math.floor((left - reach) * density),
      Math.floor((top - reach) * density),
      side,
      side,
    ],
  );
  const rows = batch.rows.filter((row) => {
    const [left, top] = [pixelX(frame, marks.x[row]), pixelY(frame, marks.y[row])];
    for (let at = 0; at < places.length; at++) {
      if (Math.abs(places[at][0] - left) < 2 * reach && Math.abs(places[at][1] - top) < 2 * reach)
        return true;
    }
    return false;
  });
  drawStamps(context, frame, palette, { ...batch, rows }, patches);
  return true;
}
