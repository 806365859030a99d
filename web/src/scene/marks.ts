import { type Frame, pixelX, pixelY } from "./frame.ts";

/** A support vector with 0 < α < C. */
export const FREE = 1;
/** A support vector with α at its bound. */
export const BOUNDED = 2;
/** Misclassified, or an outlier. */
export const WRONG = 4;
export const HELD_OUT = 8;
export const FLAG_COMBINATIONS = 16;

/** The points to draw, by the scene's row. A row that is not shown has NaN for x. */
export interface Marks {
  x: Float64Array;
  y: Float64Array;
  /** Picks the colour and the shape. */
  group: Uint8Array;
  flags: Uint8Array;
}

/** The rows that are drawn differently, or in only one of the two. */
export function changedRows(a: Marks, b: Marks): number[] {
  const rows = [];
  for (let row = 0; row < Math.max(a.x.length, b.x.length); row++) {
    const moved = !Object.is(a.x[row], b.x[row]) || a.y[row] !== b.y[row];
    if (moved || a.group[row] !== b.group[row] || a.flags[row] !== b.flags[row]) rows.push(row);
  }
  return rows;
}

/** A mark's radius in CSS pixels, which grows with the plot and shrinks as the plot fills. */
export function markRadius({ width, height }: Frame, count: number): number {
  const spacing = Math.sqrt((width * height) / (count + 1));
  const radius = Math.min(2 + Math.min(width, height) / 150, 1 + spacing / 16);
  return Math.max(1.25, Math.min(8, Math.round(4 * radius) / 4));
}

const EDGE = 12;

export function visibleRows(frame: Frame, { x, y }: Marks): number[] {
  const rows = [];
  for (let row = 0; row < x.length; row++) {
    const left = pixelX(frame, x[row]);
    const top = pixelY(frame, y[row]);
    if (left > -EDGE && left < frame.width + EDGE && top > -EDGE && top < frame.height + EDGE) rows.push(row);
  }
  return rows;
}

/** The rows within `reach` pixels of a pixel, nearest first. */
export function rowsNear(frame: Frame, { x, y }: Marks, left: number, top: number, reach: number): number[] {
  const squared = (row: number) => (pixelX(frame, x[row]) - left) ** 2 + (pixelY(frame, y[row]) - top) ** 2;
  const rows = [];
  for (let row = x.length - 1; row >= 0; row--) if (squared(row) <= reach ** 2) rows.push(row);
  return rows.sort((a, b) => squared(a) - squared(b));
}

/** One shape to draw. Coincident points share one for each class, side by side. */
export interface Glyph {
  left: number;
  top: number;
  group: number;
  flags: number;
  /** On the last glyph of several coincident points: how many there are. */
  count?: number;
}

/** Counts that touch would read as one number, as 2 and 4 do as 24. The largest of them stays. */
function dropCrowdedCounts(glyphs: readonly Glyph[], radius: number): void {
  const size = Math.max(8, 2 * radius);
  const kept: Glyph[] = [];
  const counted = glyphs.filter(({ count }) => count).sort((a, b) => Number(b.count) - Number(a.count));
  for (const glyph of counted) {
    const touches = ({ left, top, count }: Glyph) =>
      Math.abs(top - glyph.top) < size &&
      Math.abs(left - glyph.left) < size * (0.7 * String(count).length + 0.6);
    if (kept.some(touches)) glyph.count = undefined;
    else kept.push(glyph);
  }
}

export function glyphsOf(frame: Frame, marks: Marks, rows: readonly number[], radius: number): Glyph[] {
  const stacks = new Map<string, { row: number; count: number; groups: Map<number, number> }>();
  for (const row of rows) {
    const key = `${marks.x[row]} ${marks.y[row]}`;
    const stack = stacks.get(key) ?? { row, count: 0, groups: new Map() };
    stacks.set(key, stack);
    stack.count++;
    const [earlier = HELD_OUT, flags] = [stack.groups.get(marks.group[row]), marks.flags[row]];
    stack.groups.set(marks.group[row], ((earlier | flags) & ~HELD_OUT) | (earlier & flags & HELD_OUT));
  }
  const glyphs = [...stacks.values()].flatMap(({ row, count, groups }) =>
    [...groups].map(([group, flags], index) => ({
      left: pixelX(frame, marks.x[row]) + 1.7 * radius * (index - (groups.size - 1) / 2),
      top: pixelY(frame, marks.y[row]),
      group,
      flags,
      count: count > 1 && index === groups.size - 1 ? count : undefined,
    })),
  );
  dropCrowdedCounts(glyphs, radius);
  // Rings and crosses go last, where plain points cannot cover them.
  return glyphs.sort((a, b) => (a.flags & ~HELD_OUT) - (b.flags & ~HELD_OUT));
}
