import { type Frame, pixelX, pixelY } from "../scene/frame.ts";
import { type Batch, FLAG_COMBINATIONS } from "../scene/marks.ts";
import type { Palette } from "../scene/palette.ts";
import { type Context, drawGlyph } from "./draw-glyph.ts";
import { GLYPH_EXTENT } from "./glyph.ts";

/** One mark's inked pixels: their offsets in the sheet's image, and their packed RGBA. */
interface Stamp {
  offsets: Int32Array;
  colours: Int32Array;
}

/** An image and the stamps for it, kept from frame to frame, since making them costs more than using them. */
interface Sheet {
  key: string;
  palette: Palette;
  radius: number;
  /** Half a stamp's side. The image has a border of a whole stamp, which saves clipping each one. */
  reach: number;
  image: ImageData;
  stamps: Stamp[];
}

const sheets = new WeakMap<Context, Sheet>();

function sheetFor(context: Context, palette: Palette, radius: number): Sheet {
  const { width, height } = context.canvas;
  const key = [width, height, radius].join();
  let sheet = sheets.get(context);
  if (sheet?.key !== key || sheet.palette !== palette) {
    const reach = Math.ceil(GLYPH_EXTENT * radius);
    const image = new ImageData(width + 4 * reach, height + 4 * reach);
    sheet = { key, palette, radius, reach, image, stamps: [] };
    sheets.set(context, sheet);
  }
  return sheet;
}

function stampOf({ palette, radius, reach, image }: Sheet, kind: number): Stamp {
  const side = 2 * reach;
  const context = new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true }) as Context;
  context.setTransform(radius, 0, 0, radius, reach, reach);
  drawGlyph(context, palette, Math.floor(kind / FLAG_COMBINATIONS), kind % FLAG_COMBINATIONS);
  const pixels = new Int32Array(context.getImageData(0, 0, side, side).data.buffer);
  const inked = [...pixels.keys()].filter((index) => pixels[index] >>> 24 > 8);
  return {
    offsets: Int32Array.from(inked, (index) => Math.floor(index / side) * image.width + (index % side)),
    colours: Int32Array.from(inked, (index) => pixels[index]),
  };
}

/** Porter and Duff's "over", on packed RGBA that is not premultiplied. */
function over(top: number, under: number): number {
  const alpha = top >>> 24;
  if (alpha === 255 || under === 0) return top;
  const total = alpha + ((((under >>> 24) * (255 - alpha)) / 255) | 0);
  const share = ((alpha << 8) / total) | 0;
  const redBlue = (Math.imul(top & 0xff00ff, share) + Math.imul(under & 0xff00ff, 256 - share)) >>> 8;
  const green = ((top & 0xff00) * share + (under & 0xff00) * (256 - share)) >>> 8;
  return (total << 24) | (redBlue & 0xff00ff) | (green & 0xff00);
}

function press(pixels: Int32Array, corner: number, { offsets, colours }: Stamp): void {
  for (let i = 0; i < offsets.length; i++) {
    pixels[corner + offsets[i]] = over(colours[i], pixels[corner + offsets[i]]);
  }
}

/** Part of a canvas, in its own pixels. */
export type Patch = [left: number, top: number, width: number, height: number];

/** Replaces what is in `patches`. The batch must hold every mark that reaches into them. */
export function drawStamps(
  context: Context,
  frame: Frame,
  palette: Palette,
  { marks, rows, radius }: Batch,
  patches: Patch[] = [[0, 0, context.canvas.width, context.canvas.height]],
): void {
  const density = context.getTransform().a;
  const sheet = sheetFor(context, palette, radius * density);
  const { image, reach, stamps } = sheet;
  const [right, bottom, stride] = [image.width - 2 * reach, image.height - 2 * reach, image.width];
  const pixels = new Int32Array(image.data.buffer);
  const inImage = patches.map(
    ([left, top, width, height]): Patch => [left + 2 * reach, top + 2 * reach, width, height],
  );
  for (const [left, top, width, height] of inImage) {
    for (let row = Math.max(0, top); row < top + height; row++) {
      pixels.fill(0, row * stride + Math.max(0, left), row * stride + Math.max(0, left + width));
    }
  }
  for (const row of rows) {
    const left = Math.round(pixelX(frame, marks.x[row]) * density) + reach;
    const top = Math.round(pixelY(frame, marks.y[row]) * density) + reach;
    if (left < 0 || top < 0 || left > right || top > bottom) continue;
    const kind = marks.group[row] * FLAG_COMBINATIONS + marks.flags[row];
    stamps[kind] ??= stampOf(sheet, kind);
    press(pixels, (top * stride + left) | 0, stamps[kind]);
  }
  for (const patch of inImage) context.putImageData(image, -2 * reach, -2 * reach, ...patch);
}
