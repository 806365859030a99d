// Seeded data for the tests and the benchmark.
import { randomLcg, randomNormal } from "d3-random";

/** `uniform()` on [0, 1) and the standard `normal()`, from one seeded stream. */
export function randomSource(seed) {
  const uniform = randomLcg(seed);
  return { uniform, normal: randomNormal.source(uniform)() };
}

const polar = (radius, angle) => [radius * Math.cos(angle), radius * Math.sin(angle)];
const blur = (point, spread, { normal }) => point.map((value) => value + spread * normal());

const moons = (noise) => (row, random) => {
  const [u, v] = polar(1, Math.PI * random.uniform());
  return [blur(row % 2 ? [1 - u, 0.5 - v] : [u, v], noise, random), row % 2];
};

const blobs = (count, noise) => (row, random) => [
  blur(polar(1, (2 * Math.PI * row) / count), noise, random),
  row % count,
];

/** Each shape makes one row: its point and its target. */
const shapes = {
  moons: moons(0.12),
  "noisy moons": moons(0.35),
  circles: (row, random) => [
    blur(polar(row % 2 ? 1 : 0.5, 2 * Math.PI * random.uniform()), 0.15, random),
    row % 2,
  ],
  spirals(row, random) {
    const along = Math.sqrt(random.uniform());
    return [blur(polar(along, Math.PI * (4 * along + row)), 0.03, random), row % 2];
  },
  checkerboard(_, { uniform }) {
    const point = [4 * uniform(), 4 * uniform()];
    return [point, (Math.floor(point[0]) + Math.floor(point[1])) % 2];
  },
  "rare class": (row, random) => (row % 25 ? [blur([0, 0], 1, random), 0] : [blur([1.8, 1], 0.5, random), 1]),
  "repeated points"(row, random) {
    const [point, label] = moons(0.35)(row, random);
    return [point.map((value) => Math.round(5 * value) / 5), label];
  },
  "separate blobs": blobs(2, 0.2),
  "three blobs": blobs(3, 0.6),
  "eight blobs": blobs(8, 0.25),
  surface(_, random) {
    const [u, v] = blur([0, 0], 1, random);
    return [[u, v], Math.sin(2 * u) * Math.cos(v) + 0.2 * random.normal()];
  },
};

export function generate(shape, rows, seed) {
  const random = randomSource(seed);
  const made = Array.from({ length: rows }, (_, row) => shapes[shape](row, random));
  return { x: made.map(([point]) => point), y: made.map(([, target]) => target) };
}
