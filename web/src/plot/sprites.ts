import { FLAG_COMBINATIONS } from "../scene/marks.ts";
import type { Palette } from "../scene/palette.ts";
import { type Context, drawGlyph } from "./draw-glyph.ts";
import { GLYPH_EXTENT } from "./glyph.ts";

interface Sprite {
  image: ImageBitmap;
  /** Packed RGBA. */
  pixels: Int32Array;
}

/** A small picture of each kind of mark at one size, since copying one is far quicker than drawing its paths. */
export class Sprites {
  readonly palette: Palette;
  /** In the canvas's own pixels. */
  readonly radius: number;
  /** Half a sprite's side. */
  readonly reach: number;
  readonly #made: Sprite[] = [];

  constructor(palette: Palette, radius: number) {
    this.palette = palette;
    this.radius = radius;
    this.reach = Math.ceil(GLYPH_EXTENT * radius);
  }

  of(group: number, flags: number): Sprite {
    this.#made[group * FLAG_COMBINATIONS + flags] ??= this.#make(group, flags);
    return this.#made[group * FLAG_COMBINATIONS + flags];
  }

  #make(group: number, flags: number): Sprite {
    const { radius, reach } = this;
    const canvas = new OffscreenCanvas(2 * reach, 2 * reach);
    const context = canvas.getContext("2d", { willReadFrequently: true }) as Context;
    context.setTransform(radius, 0, 0, radius, reach, reach);
    drawGlyph(context, this.palette, group, flags);
    const pixels = new Int32Array(context.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    return { pixels, image: canvas.transferToImageBitmap() };
  }
}

const latest = new WeakMap<Context, Sprites>();

/** The sprites for drawing on `context`, which are kept for as long as its palette and its marks' size are. */
export function spritesFor(context: Context, palette: Palette, radius: number): Sprites {
  const known = latest.get(context);
  if (known?.palette === palette && known.radius === radius) return known;
  const sprites = new Sprites(palette, radius);
  latest.set(context, sprites);
  return sprites;
}
