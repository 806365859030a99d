export type Point = readonly [x: number, y: number];

/** Ramer, Douglas and Peucker's method: the points needed to stay within `tolerance` of a line. */
function simplify(line: readonly Point[], tolerance: number): Point[] {
  const kept = new Uint8Array(line.length);
  const spans = [[0, line.length - 1]];
  for (const [first, last] of spans) {
    kept[first] = kept[last] = 1;
    const [[x, y], [toX, toY]] = [line[first], line[last]];
    const [dx, dy] = [toX - x, toY - y];
    let [farthest, most] = [-1, tolerance ** 2];
    for (let at = first + 1; at < last; at++) {
      const [u, v] = [line[at][0] - x, line[at][1] - y];
      const along = Math.max(0, Math.min(1, (u * dx + v * dy) / (dx * dx + dy * dy || 1)));
      const squared = (u - along * dx) ** 2 + (v - along * dy) ** 2;
      if (squared > most) [farthest, most] = [at, squared];
    }
    if (farthest >= 0) spans.push([first, farthest], [farthest, last]);
  }
  return line.filter((_, at) => kept[at]);
}

export const short = (value: number) => Number(value.toFixed(2));

/** SVG path data for some lines, without the points that add nothing at this tolerance. */
export function pathOf(lines: readonly (readonly Point[])[], tolerance: number): string {
  const spell = ([x, y]: Point) => `${short(x)} ${short(y)}`;
  return lines
    .map((line) => (line.length ? `M${simplify(line, tolerance).map(spell).join("L")}` : ""))
    .join("");
}
