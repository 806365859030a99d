import { extent } from "d3-array";
import { type Frame, pixelX, pixelY } from "../../../scene/frame.ts";
import type { Store } from "../../../state/store.ts";
import { CELLS } from "./relief-canvas.ts";
import type { Relief } from "./relief-job.ts";

/** Fits a relief into the shaders' box. The points set the scale, since a polynomial soon leaves any box. */
export function geometry(
  store: Store,
  { grid, rows, heights, flags, wrong }: Relief,
  frame: Frame,
  later: number,
) {
  const [low = 0, high = 0] = extent([0, ...(extent(Array.from(heights)) as number[])]);
  const reach = (high - low) * (wrong === undefined ? 0.66 : 0.55) || 1;
  const level = (height: number) => Math.max(-50, Math.min(50, (height - (low + high) / 2) / reach));
  const vertices: number[] = [];
  const across = (cell: number) => (2 * cell + 1) / CELLS - 1;
  for (let cell = 0; cell < CELLS ** 2; cell++) {
    vertices.push(
      across(cell % CELLS),
      -across(Math.floor(cell / CELLS)),
      level(grid[2 * cell]),
      level(grid[2 * cell + 1]),
    );
  }
  const { x, y, group } = store.plainMarks.peek();
  const selected = store.selected.value;
  const points: { row: number; place: number[] }[] = [];
  rows.forEach((row, index) => {
    const place = [pixelX(frame, x[row]) - 1, 1 - pixelY(frame, y[row])];
    const kind = Number(group[row] === later) + (flags[row] ? 2 : 0) + (row === selected ? 4 : 0);
    if (!place.every((value) => Math.abs(value) <= 1)) return;
    place.push(level(heights[index]));
    points.push({ row, place });
    vertices.push(...place, kind);
  });
  return { vertices: new Float32Array(vertices), ground: level(0), points };
}
