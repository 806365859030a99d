import type { Rgb } from "../scene/palette.ts";

/** Opacity, out of 255, at the boundary and far from it. */
const FAINTEST = 20;
const DEEPEST = 96;

const STEPS_TO_MARGIN = 64;
const STEPS = 6 * STEPS_TO_MARGIN;
const OPACITY = Uint32Array.from({ length: STEPS + 1 }, (_, step) => {
  const depth = Math.tanh((0.55 * step) / STEPS_TO_MARGIN);
  return Math.round(FAINTEST + (DEEPEST - FAINTEST) * depth) << 24;
});

/** Where a typed formula has no value f is NaN, and the place belongs to no class. */
const opacity = (size: number) => (size >= 0 ? OPACITY[Math.min(size * STEPS_TO_MARGIN, STEPS) | 0] : 0);
const packed = ([red, green, blue]: Rgb) => red | (green << 8) | (blue << 16);

export function tintBySign(pixels: Uint32Array, f: Float32Array, colours: readonly Rgb[]): void {
  const [negative, positive] = colours.map(packed);
  for (let i = 0; i < pixels.length; i++) {
    pixels[i] = f[i] > 0 ? positive | opacity(f[i]) : negative | opacity(-f[i]);
  }
}

export function tintByVote(pixels: Uint32Array, planes: Float32Array, colours: readonly Rgb[]): void {
  const palette = Int32Array.from(colours, packed);
  const lead = planes.subarray(pixels.length);
  for (let i = 0; i < pixels.length; i++) pixels[i] = palette[planes[i] | 0] | opacity(lead[i]);
}

/** One-class f grows with the number of points, so its depth is measured against the bias. */
export function tintInside(pixels: Uint32Array, f: Float32Array, colour: Rgb, bias: number): void {
  const inside = packed(colour);
  const gain = 8 / (Math.abs(bias) || 1);
  for (let i = 0; i < pixels.length; i++) pixels[i] = f[i] > 0 ? inside | opacity(0.4 + gain * f[i]) : 0;
}

export function tintByProbability(pixels: Uint32Array, planes: Float32Array, colours: readonly Rgb[]): void {
  const even = 1 / colours.length;
  const palette = colours.map(packed);
  for (let i = 0; i < pixels.length; i++) {
    let best = 0;
    for (let k = 1; k < colours.length; k++) {
      if (planes[k * pixels.length + i] > planes[best * pixels.length + i]) best = k;
    }
    const certainty = Math.max(0, planes[best * pixels.length + i] - even) / (1 - even);
    pixels[i] = palette[best] | ((1.25 * DEEPEST * certainty) << 24);
  }
}
