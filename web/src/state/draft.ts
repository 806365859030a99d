import type { Frame } from "../scene/frame.ts";

/** The pixels in the finest draft, which is all that a moving picture needs. */
const FINEST = 40_000;
/** In milliseconds: how long that draft may take to paint. */
const ALLOWED = 2.5;
/** Each coarser draft has this many times fewer pixels, and may take this many times as long. */
const STEP = 1.6;
const COARSEST = 4;
/** The step follows the median of this many drafts, so that one slow frame does not make the picture flicker. */
const SAMPLES = 5;
/** In milliseconds. Two drafts in a row as slow as this lead straight to the coarsest, which would take seconds by steps. */
const HOPELESS = 40;

/** How fine the pictures of a gesture are. Where a model is slow to paint, they get coarser in a few steps. */
export class Draft {
  #step = 0;
  #times: number[] = [];

  /** Pixels to a CSS pixel. */
  density({ width, height }: Pick<Frame, "width" | "height">): number {
    return Math.min(1, Math.sqrt(FINEST / STEP ** this.#step / (width * height)));
  }

  /** Notes how long a draft took to paint. */
  took(milliseconds: number): void {
    const allowed = ALLOWED * STEP ** this.#step;
    const quicker = Math.min(milliseconds, this.#times.at(-1) ?? 0);
    if (quicker > HOPELESS && this.#step < COARSEST) {
      this.#step = COARSEST;
      this.#times = [];
      return;
    }
    if (this.#times.push(milliseconds) < SAMPLES) return;
    const median = this.#times.splice(0).sort((a, b) => a - b)[SAMPLES >> 1];
    if (median > allowed) this.#step = Math.min(COARSEST, this.#step + 1);
    // A finer draft takes longer and is allowed less. A third factor keeps it from going back and forth.
    else if (median < allowed / STEP ** 3) this.#step = Math.max(0, this.#step - 1);
  }

  reset(): void {
    this.#step = 0;
    this.#times = [];
  }
}
