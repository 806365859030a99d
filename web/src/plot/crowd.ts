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

    /** Visits the tiles under a mark until `visit` is true of one. It then gives the offset of the sprite's corner. */
    const find = ({ x, y }: Marks, row: number, visit: (tile: number) => unknown) => {
      const left = Math.round(pixelX(frame, x[row]) * density) + reach;
      const top = Math.round(pixelY(frame, y[row]) * density) + reach;
      const [right, bottom] = [left + 2 * reach - 1, top + 2 * reach - 1];
      if (!(left >= 0 && top >= 0 && right < width && bottom < height)) return -1;
      for (let down = top >> TILE_BITS; down <= bottom >> TILE_BITS; down++) {
        for (let along = left >> TILE_BITS; along <= right >> TILE_BITS; along++)
          if (visit(down * across + along)) return (top * width + left) | 0;
      }
      return -1;
    };
    const spoil = (tile: number) => {
      stale[tile] = 1;
    };
    const isStale = (tile: number) => stale[tile];

    stale.fill(earlier ? 0 : 1);
    for (const row of earlier ? changedRows(earlier, marks) : []) {
      find(earlier as Marks, row, spoil);
      find(marks, row, spoil);
    }
    const runs = this.#staleRuns();
    for (const [left, top, length] of runs) {
      for (let row = top; row < Math.min(height, top + TILE); row++)
        pixels.fill(0, row * width + left, row * width + Math.min(width, left + length));
    }
    // A stamp may spill into a tile that is not stale. That tile is not copied out, and is cleared before it next is.
    for (let row = 0; row < marks.x.length; row++) {
      const corner = find(marks, row, isStale);
      if (corner >= 0) press(pixels, corner, this.#stampOf(marks.group[row], marks.flags[row]));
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
