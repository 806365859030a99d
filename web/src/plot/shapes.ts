const polygon = (corners: number, radii: number[], turn = 0) => {
  const points = Array.from({ length: corners }, (_, corner) => {
    const angle = (2 * Math.PI * (corner + turn)) / corners;
    const radius = radii[corner % radii.length];
    return `${(radius * Math.sin(angle)).toFixed(3)} ${(-radius * Math.cos(angle)).toFixed(3)}`;
  });
  return `M${points.join("L")}Z`;
};

/** SVG paths about the origin, each with roughly the visual weight of a unit circle. */
const SHAPES = [
  "M1 0A1 1 0 0 1-1 0A1 1 0 0 1 1 0Z",
  polygon(3, [1.42]),
  polygon(4, [1.24], 0.5),
  polygon(4, [1.3]),
  polygon(3, [1.42], 0.5),
  "M-.42-1.2h.84v.78h.78v.84h-.78v.78h-.84v-.78h-.78v-.84h.78Z",
  polygon(10, [1.48, 0.72]),
  polygon(5, [1.16]),
];

/** Past the eighth class, the shapes shift by one against the colours, so that no pair repeats soon. */
export function shapePath(group: number): string {
  return SHAPES[(group + Math.floor(group / SHAPES.length)) % SHAPES.length];
}
