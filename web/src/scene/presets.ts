import type { Mixture, MixturePart } from "../../../wasm/src/testing-types.ts";
import { type Random, seeded } from "./random.ts";
import { DRAWN_CLASSES, type Row, type SceneOptions } from "./scene.ts";

export interface Preset {
  name: string;
  size: number;
  noise: number;
  /** Settings under which the pattern shows well. */
  options: Partial<SceneOptions>;
  /** Where point `index` is drawn from, before noise. `along` runs evenly from 0 to 1 over the points. */
  part(index: number, along: number): MixturePart;
  /** How many points it takes to use every part equally. A curve has no end of parts. */
  period?: number;
  /** A first point that is outside the pattern. */
  stray?: MixturePart;
}

const { PI, cos, sin, floor, sqrt } = Math;
const sign = (index: number) => (index % 2 ? 1 : -1);
const polar = (radius: number, angle: number) => [radius * cos(angle), radius * sin(angle)] as const;

const blob = (distance: number, radius: number) => (index: number) => ({
  centre: [sign(index) * distance, sign(index) * distance * 0.7] as const,
  class: index % 2,
  radius,
});

/**
 * The recipe of Hastie, Tibshirani and Friedman's mixture: ten means for each class, from unit Gaussians round (1, 0)
 * and (0, 1), and points round those with a variance of 1/5. The means are our own draw, shrunk to fit the plot.
 */
const MEANS = (() => {
  const random = seeded(252);
  const place = (middle: number) => Math.round(40 * (middle - 0.5 + random.normal())) / 100;
  return Array.from({ length: 20 }, (_, index) => [place(1 - (index % 2)), place(index % 2)] as const);
})();

export const PRESETS: Record<string, Preset> = {
  blobs: {
    name: "Two blobs",
    size: 40,
    noise: 0.15,
    options: { gamma: 1, cost: 10 },
    part: blob(0.48, 0.35),
    period: 2,
  },
  overlap: {
    name: "Overlap",
    size: 100,
    noise: 0.6,
    options: { gamma: 1, cost: 1 },
    part: blob(0.25, 0.4),
    period: 2,
  },
  moons: {
    name: "Moons",
    size: 80,
    noise: 0.3,
    options: { gamma: 3, cost: 10 },
    part: (index, along) => ({
      centre: [sign(index) * (0.32 - 0.64 * cos(PI * along)), sign(index) * (0.18 - 0.78 * sin(PI * along))],
      class: index % 2,
    }),
  },
  circles: {
    name: "Circles",
    size: 100,
    noise: 0.25,
    options: { gamma: 1, cost: 10 },
    part: (index, along) => ({ centre: polar(index % 2 ? 0.32 : 0.82, 2 * PI * along), class: index % 2 }),
  },
  xor: {
    name: "XOR",
    size: 100,
    noise: 0.2,
    options: { gamma: 1, cost: 10 },
    part: (index) => ({ centre: polar(0.7, (PI / 2) * (index + 0.5)), class: index % 2, radius: 0.38 }),
    period: 4,
  },
  spirals: {
    name: "Spirals",
    size: 200,
    noise: 0.08,
    options: { gamma: 10, cost: 10 },
    part: (index, along) => {
      const out = sqrt(0.02 + 0.98 * along);
      return { centre: polar(sign(index) * out, 3.5 * PI * out), class: index % 2 };
    },
  },
  checkerboard: {
    name: "Checkerboard",
    size: 320,
    noise: 0.03,
    options: { gamma: 10, cost: 100 },
    part: (index) => {
      const [column, row] = [index % 4, floor(index / 4) % 4];
      return { centre: [column / 2 - 0.75, row / 2 - 0.75], class: (column + row) % 2, side: 0.45 };
    },
    period: 16,
  },
  mixture: {
    name: "Mixture",
    size: 200,
    noise: 0.6,
    options: { gamma: 5, cost: 1 },
    part: (index) => ({ centre: MEANS[index % MEANS.length], class: index % 2 }),
    period: MEANS.length,
  },
  outlier: {
    name: "An outlier",
    size: 41,
    noise: 0.1,
    options: { gamma: 1, cost: 1 },
    part: blob(0.55, 0.3),
    period: 2,
    stray: { centre: [0.22, -0.05], class: 0 },
  },
  imbalance: {
    name: "Imbalance",
    size: 120,
    noise: 0.4,
    options: { gamma: 1, cost: 1 },
    part: (index) =>
      index % 10 === 1
        ? { centre: [0.42, 0.3], class: 1, radius: 0.2 }
        : { centre: [-0.2, -0.12], class: 0, radius: 0.7 },
    period: 10,
  },
  clusters: {
    name: "Five classes",
    size: 120,
    noise: 0.25,
    options: { gamma: 3, cost: 10 },
    part: (index) => ({ centre: polar(0.68, PI / 2 + 0.4 * PI * index), class: index % 5, radius: 0.28 }),
    period: 5,
  },
  wave: {
    name: "Wave",
    size: 60,
    noise: 0.2,
    options: { type: "eps-regression", gamma: 3, cost: 10 },
    part: (_, along) => ({ centre: [2.4 * along - 1.2, 0.6 * sin(2.6 * PI * along)], class: 0 }),
  },
};

/** The standard deviation that a noise of 1 adds. */
const FULL_NOISE = 0.3;
/** A curve stands as this many points in a preset's law. */
const CURVE_PARTS = 600;

const partsOf = ({ part }: Preset, size: number) =>
  Array.from({ length: size }, (_, index) => part(index, (index + 0.5) / size));

function offsetIn({ radius, side }: MixturePart, random: Random): readonly number[] {
  if (radius) return polar(radius * sqrt(random.uniform()), 2 * PI * random.uniform());
  return [0, 1].map(() => (side ? side * (random.uniform() - 0.5) : 0));
}

export function generate(preset: Preset, size: number, noise: number, seed: number): Row[] {
  const random = seeded(seed);
  // Rounding hides the last-digit differences between browsers' sin and log, so a link means one thing.
  const jitter = (value: number) =>
    Math.round(1e4 * (value + FULL_NOISE * noise * random.normal())) / 1e4 + 0;
  return partsOf(preset, size).map((own, index) => {
    const part = (index === 0 && preset.stray) || own;
    const [x, y] = offsetIn(part, random).map((offset, axis) => jitter(part.centre[axis] + offset));
    return [x, y, DRAWN_CLASSES[part.class]];
  });
}

/** The law that a large sample follows. Without noise it has no density. */
export function lawOf(preset: Preset, noise: number): Mixture | undefined {
  return noise
    ? { parts: partsOf(preset, preset.period ?? CURVE_PARTS), deviation: FULL_NOISE * noise }
    : undefined;
}
