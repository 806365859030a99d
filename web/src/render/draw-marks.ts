import type { Frame } from "./frame.ts";
import { pixelX, pixelY } from "./frame.ts";
import { GLYPH_EXTENT, strokesOf } from "./glyph.ts";
import { FLAG_COMBINATIONS, glyphsOf, type Marks, markRadius, visibleRows } from "./marks.ts";
import { classColour, css, type Palette } from "./palette.ts";

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** Past this many in view, marks are stamped into the pixels, which is far quicker than a path for each. */
const MOST_PATHS = 400;

const paths = new Map<string, Path2D>();

function drawGlyph(context: Context, palette: Palette, group: number, flags: number): void {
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

/** One mark's visible pixels, as their offsets in an image `stride` wide and their packed RGBA. */
function stampOf(palette: Palette, kind: number, radius: number, reach: number, stride: number) {
  const side = 2 * reach;
  const context = new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true }) as Context;
  context.setTransform(radius, 0, 0, radius, reach, reach);
  drawGlyph(context, palette, Math.floor(kind / FLAG_COMBINATIONS), kind % FLAG_COMBINATIONS);
  const pixels = new Uint32Array(context.getImageData(0, 0, side, side).data.buffer);
  const inked = [...pixels.keys()].filter((index) => pixels[index] >>> 24 > 8);
  return {
    offsets: Int32Array.from(inked, (index) => Math.floor(index / side) * stride + (index % side)),
    colours: Uint32Array.from(inked, (index) => pixels[index]),
  };
}

/** Porter and Duff's "over", on packed RGBA that is not premultiplied. */
function over(top: number, under: number): number {
  const alpha = top >>> 24;
  if (alpha === 255 || under === 0) return top;
  const total = alpha + ((((under >>> 24) * (255 - alpha)) / 255) | 0);
  const share = ((alpha << 8) / total) | 0;
  const redBlue = ((top & 0xff00ff) * share + (under & 0xff00ff) * (256 - share)) >>> 8;
  const green = ((top & 0xff00) * share + (under & 0xff00) * (256 - share)) >>> 8;
  return (total << 24) | (redBlue & 0xff00ff) | (green & 0xff00);
}

function drawStamps(context: Context, frame: Frame, palette: Palette, marks: Marks, rows: number[]): void {
  const density = context.getTransform().a;
  const radius = markRadius(frame, rows.length) * density;
  const reach = Math.ceil(GLYPH_EXTENT * radius);
  const { width, height } = context.canvas;
  // A border as wide as a stamp saves clipping each one.
  const image = new ImageData(width + 4 * reach, height + 4 * reach);
  const pixels = new Uint32Array(image.data.buffer);
  const stamps: ReturnType<typeof stampOf>[] = [];
  for (const row of rows) {
    const left = Math.round(pixelX(frame, marks.x[row]) * density) + reach;
    const top = Math.round(pixelY(frame, marks.y[row]) * density) + reach;
    if (left < 0 || top < 0 || left > width + 2 * reach || top > height + 2 * reach) continue;
    const kind = marks.group[row] * FLAG_COMBINATIONS + marks.flags[row];
    stamps[kind] ??= stampOf(palette, kind, radius, reach, image.width);
    const { offsets, colours } = stamps[kind];
    const corner = top * image.width + left;
    for (let i = 0; i < offsets.length; i++)
      pixels[corner + offsets[i]] = over(colours[i], pixels[corner + offsets[i]]);
  }
  context.putImageData(image, -2 * reach, -2 * reach);
}

/** Draws the points. It needs a cleared canvas of its own, scaled to CSS pixels. */
export function drawMarks(context: Context, frame: Frame, palette: Palette, marks: Marks): void {
  const rows = visibleRows(frame, marks);
  (rows.length > MOST_PATHS ? drawStamps : drawPaths)(context, frame, palette, marks, rows);
}
