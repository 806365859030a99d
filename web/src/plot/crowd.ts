import { type Frame, pixelX, pixelY } from "../scene/frame.ts";
import { changedRows, FLAG_COMBINATIONS, type Marks } from "../scene/marks.ts";
import type { Sprites } from "./sprites.ts";

/** A sprite's inked pixels: their offsets in the crowd's image, and their packed RGBA. */
interface Stamp {
  offsets: Int32Array;
  colours: Int32Array;
}

/** The image is drawn again in square tiles, whose side is 2 to this power. */
const TILE_BITS = 5;
const TILE = 1 << TILE_BITS;
/** The corner of a mark that is out of sight. */
const OUTSIDE = -1;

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

/**
 * Many marks, stamped straight into pixels, which is far quicker than a call to the canvas for each. From one
 * drawing to the next, only the tiles in which a mark has changed are stamped again.
 */
export class Crowd {
  readonly canvas: HTMLCanvasElement;
  readonly sprites: Sprites;
  /** It has a border of a whole sprite, which saves clipping each one. */
  readonly #image: ImageData;
  readonly #across: number;
  readonly #stale: Uint8Array;
  readonly #stamps: Stamp[] = [];
  /** For each row, where its sprite's corner is in the image: the top in the high 16 bits, and the left in the low. */
  #corners = new Int32Array();
  #drawn?: { frame: Frame; marks: Marks };

  constructor({ width, height }: HTMLCanvasElement, sprites: Sprites) {
    this.canvas = Object.assign(document.createElement("canvas"), { width, height });
    this.sprites = sprites;
    this.#image = new ImageData(width + 4 * sprites.reach, height + 4 * sprites.reach);
    this.#across = Math.ceil(this.#image.width / TILE);
    this.#stale = new Uint8Array(this.#across * Math.ceil(this.#image.height / TILE));
  }

  draw(frame: Frame, density: number, marks: Marks): void {
    const earlier = this.#drawn?.frame === frame ? this.#drawn.marks : undefined;
    if (earlier === marks) return;
    this.#drawn = { frame, marks };
    const [stale, across, { reach }] = [this.#stale, this.#across, this.sprites];
    const { width, height, data } = this.#image;
    const pixels = new Int32Array(data.buffer);

    if (this.#corners.length < marks.x.length) {
      const grown = new Int32Array(2 * marks.x.length).fill(OUTSIDE);
      grown.set(this.#corners);
      this.#corners = grown;
    }
    const corners = this.#corners;
    const side = 2 * reach;

    /** Marks the tiles under a sprite as stale, or only asks whether one is. */
    const touches = (corner: number, spoil: boolean) => {
      if (corner === OUTSIDE) return false;
      const left = corner & 0xffff;
      const top = corner >>> 16;
      for (let down = top >> TILE_BITS; down <= (top + side - 1) >> TILE_BITS; down++) {
        for (let along = left >> TILE_BITS; along <= (left + side - 1) >> TILE_BITS; along++) {
          if (spoil) stale[down * across + along] = 1;
          else if (stale[down * across + along]) return true;
        }
      }
      return false;
    };
    const place = (row: number) => {
      const left = Math.round(pixelX(frame, marks.x[row]) * density) + reach;
      const top = Math.round(pixelY(frame, marks.y[row]) * density) + reach;
      const inside = left >= 0 && top >= 0 && left + side <= width && top + side <= height;
      corners[row] = inside ? (top << 16) | left : OUTSIDE;
    };

    stale.fill(earlier ? 0 : 1);
    if (!earlier) {
      corners.fill(OUTSIDE);
      for (let row = 0; row < marks.x.length; row++) place(row);
    }
    for (const row of earlier ? changedRows(earlier, marks) : []) {
      touches(corners[row], true);
      place(row);
      touches(corners[row], true);
    }
    const runs = this.#staleRuns();
    for (const [left, top, length] of runs) {
      for (let row = top; row < Math.min(height, top + TILE); row++)
        pixels.fill(0, row * width + left, row * width + Math.min(width, left + length));
    }
    // A stamp may spill into a tile that is not stale. That tile is not copied out, and is cleared before it next is.
    for (let row = 0; row < marks.x.length; row++) {
      const corner = corners[row];
      if (touches(corner, false))
        press(
          pixels,
          (corner >>> 16) * width + (corner & 0xffff),
          this.#stampOf(marks.group[row], marks.flags[row]),
        );
    }
    const context = this.canvas.getContext("2d") as CanvasRenderingContext2D;
    for (const [left, top, length] of runs)
      context.putImageData(this.#image, -2 * reach, -2 * reach, left, top, length, TILE);
  }

  /** The stale tiles, joined where they are side by side. */
  #staleRuns(): [left: number, top: number, length: number][] {
    const runs: [number, number, number][] = [];
    this.#stale.forEach((stale, tile) => {
      if (!stale) return;
      const along = tile % this.#across;
      if (along && this.#stale[tile - 1]) runs[runs.length - 1][2] += TILE;
      else runs.push([along * TILE, Math.floor(tile / this.#across) * TILE, TILE]);
    });
    return runs;
  }

  #stampOf(group: number, flags: number): Stamp {
    const kind = group * FLAG_COMBINATIONS + flags;
    if (this.#stamps[kind]) return this.#stamps[kind];
    const side = 2 * this.sprites.reach;
    const { pixels } = this.sprites.of(group, flags);
    const inked = [...pixels.keys()].filter((index) => pixels[index] >>> 24 > 8);
    this.#stamps[kind] = {
      offsets: Int32Array.from(
        inked,
        (index) => Math.floor(index / side) * this.#image.width + (index % side),
      ),
      colours: Int32Array.from(inked, (index) => pixels[index]),
    };
    return this.#stamps[kind];
  }
}
