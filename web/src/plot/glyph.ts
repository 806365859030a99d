import { BOUNDED, FREE, HELD_OUT, WRONG } from "../scene/marks.ts";
import { shapePath } from "./shapes.ts";

/** One SVG path of a mark, in units of the mark's radius. The colours are names, for a theme to fill in. */
export interface Stroke {
  path: string;
  fill?: "class" | "paper";
  stroke?: "class" | "paper" | "ink" | "muted";
  width?: number;
  dash?: number[];
}

const RING_RADIUS = 1.85;
const RING = `M${RING_RADIUS} 0A${RING_RADIUS} ${RING_RADIUS} 0 0 1-${RING_RADIUS} 0A${RING_RADIUS} ${RING_RADIUS} 0 0 1 ${RING_RADIUS} 0Z`;
const DASH = (2 * Math.PI * RING_RADIUS) / 10;
const CROSS = "M-.85-.85l1.7 1.7m0-1.7l-1.7 1.7";

/** How far a mark reaches from its centre, in radii. */
export const GLYPH_EXTENT = 2.1;

/** A mark, from back to front. The canvas and the legend both draw from this. */
export function strokesOf(group: number, flags: number): Stroke[] {
  const path = shapePath(group);
  const strokes: Stroke[] =
    flags & HELD_OUT
      ? [{ path, fill: "paper", stroke: "class", width: 0.34 }]
      : [
          { path, stroke: "paper", width: 0.4 },
          { path, fill: "class" },
        ];
  if (flags & FREE) strokes.push({ path: RING, stroke: "ink", width: 0.26 });
  else if (flags & BOUNDED)
    strokes.push({ path: RING, stroke: "muted", width: 0.22, dash: [0.4 * DASH, 0.6 * DASH] });
  if (flags & WRONG) strokes.push({ path: CROSS, stroke: "ink", width: 0.3 });
  return strokes;
}
