import { type Random, seeded } from "./random.ts";
import { DRAWN_CLASSES, type Row, type SceneOptions } from "./scene.ts";

type Sample = [x: number, y: number, group: number];

export interface Preset {
  name: string;
  size: number;
  noise: number;
  /** Settings under which the pattern shows well. */
  options: Partial<SceneOptions>;
  /** Point `index` before noise. `along` runs evenly from 0 to 1 over the points. */
  sample(index: number, along: number, random: Random): Sample;
}

const { PI, cos, sin, floor, sqrt } = Math;
const sign = (index: number) => (index % 2 ? 1 : -1);
const polar = (radius: number, angle: number, group: number): Sample => [
  radius * cos(angle),
  radius * sin(angle),
  group,
];

function disc([x, y, group]: Sample, radius: number, random: Random): Sample {
  const [dx, dy] = polar(radius * sqrt(random.uniform()), 2 * PI * random.uniform(), group);
  return [x + dx, y + dy, group];
}

const blob = (index: number, distance: number, radius: number, random: Random) =>
  disc([sign(index) * distance, sign(index) * distance * 0.7, index % 2], radius, random);

export const PRESETS: Record<string, Preset> = {
  blobs: {
    name: "Two blobs",
    size: 40,
    noise: 0.15,
    options: { gamma: 1, cost: 10 },
    sample: (index, _, random) => blob(index, 0.48, 0.35, random),
  },
  overlap: {
    name: "Overlap",
    size: 100,
    noise: 0.6,
    options: { gamma: 1, cost: 1 },
    sample: (index, _, random) => blob(index, 0.25, 0.4, random),
  },
  moons: {
    name: "Moons",
    size: 80,
    noise: 0.3,
    options: { gamma: 3, cost: 10 },
    sample: (index, along) => [
      sign(index) * (0.32 - 0.64 * cos(PI * along)),
      sign(index) * (0.18 - 0.78 * sin(PI * along)),
      index % 2,
    ],
  },
  circles: {
    name: "Circles",
    size: 100,
    noise: 0.25,
    options: { gamma: 1, cost: 10 },
    sample: (index, along) => polar(index % 2 ? 0.32 : 0.82, 2 * PI * along, index % 2),
  },
  xor: {
    name: "XOR",
    size: 100,
    noise: 0.2,
    options: { gamma: 1, cost: 10 },
    sample: (index, _, random) => disc(polar(0.7, (PI / 2) * (index + 0.5), index % 2), 0.38, random),
  },
  spirals: {
    name: "Spirals",
    size: 200,
    noise: 0.08,
    options: { gamma: 10, cost: 10 },
    sample: (index, along) => {
      const out = sqrt(0.02 + 0.98 * along);
      return polar(sign(index) * out, 3.5 * PI * out, index % 2);
    },
  },
  checkerboard: {
    name: "Checkerboard",
    size: 320,
    noise: 0.03,
    options: { gamma: 10, cost: 100 },
    sample: (index, _, random) => {
      const [column, row] = [index % 4, floor(index / 4) % 4];
      const inside = (cell: number) => (cell + 0.05 + 0.9 * random.uniform()) / 2 - 1;
      return [inside(column), inside(row), (column + row) % 2];
    },
  },
  outlier: {
    name: "An outlier",
    size: 41,
    noise: 0.1,
    options: { gamma: 1, cost: 1 },
    sample: (index, _, random) => (index ? blob(index, 0.55, 0.3, random) : [0.22, -0.05, 0]),
  },
  imbalance: {
    name: "Imbalance",
    size: 120,
    noise: 0.4,
    options: { gamma: 1, cost: 1 },
    sample: (index, _, random) =>
      index % 10 === 1 ? disc([0.42, 0.3, 1], 0.2, random) : disc([-0.2, -0.12, 0], 0.7, random),
  },
  clusters: {
    name: "Five classes",
    size: 120,
    noise: 0.25,
    options: { gamma: 3, cost: 10 },
    sample: (index, _, random) => disc(polar(0.68, PI / 2 + 0.4 * PI * index, index % 5), 0.28, random),
  },
  wave: {
    name: "Wave",
    size: 60,
    noise: 0.2,
    options: { type: "eps-regression", gamma: 3, cost: 10 },
    sample: (_, along) => [2.4 * along - 1.2, 0.6 * sin(2.6 * PI * along), 0],
  },
};

/** The standard deviation that a noise of 1 adds. */
const FULL_NOISE = 0.3;

export function generate(preset: Preset, size: number, noise: number, seed: number): Row[] {
  const random = seeded(seed);
  // Rounding hides the last-digit differences between browsers' sin and log, so a link means one thing.
  const jitter = (value: number) =>
    Math.round(1e4 * (value + FULL_NOISE * noise * random.normal())) / 1e4 + 0;
  return Array.from({ length: size }, (_, index) => {
    const [x, y, group] = preset.sample(index, (index + 0.5) / size, random);
    return [jitter(x), jitter(y), DRAWN_CLASSES[group]];
  });
}
