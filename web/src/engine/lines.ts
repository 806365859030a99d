import type { Model } from "../../../wasm/src/types.ts";
import type { Viewport } from "../scene/scene.ts";
import type { Picture, Polyline } from "./picture.ts";
import { ringsOf } from "./rings.ts";

export interface Grid extends Viewport {
  width: number;
  height: number;
}

/** The stretches of a line between its vertices that have no y, which is where a typed formula has no value. */
export function stretchesOf(line: Polyline): Polyline[] {
  const stretches = [];
  for (let start = 0, at = 0; at <= line.length; at += 2) {
    if (at < line.length && !Number.isNaN(line[at + 1])) continue;
    if (at > start + 2) stretches.push(line.subarray(start, at));
    start = at + 2;
  }
  return stretches;
}

/** Where the values cross a level. A ring also runs along any NaN samples, but nothing crosses there. */
export function trace(values: Float32Array, { x, y, width, height }: Grid, level: number): Polyline[] {
  const lacks = (column: number, row: number) => {
    const at = row * width + column;
    return at >= 0 && at < values.length && Number.isNaN(values[at]);
  };
  return ringsOf(values, width, height, level).flatMap((ring) => {
    for (let at = 0; at < ring.length; at += 2) {
      // A vertex lies between two samples, which rounding down and up find.
      const column = ring[at] - 0.5;
      const row = ring[at + 1] - 0.5;
      const broken = lacks(Math.floor(column), Math.floor(row)) || lacks(Math.ceil(column), Math.ceil(row));
      ring[at + 1] = broken ? Number.NaN : y[1] - (ring[at + 1] / height) * (y[1] - y[0]);
      ring[at] = x[0] + (ring[at] / width) * (x[1] - x[0]);
    }
    return stretchesOf(ring);
  });
}

const SMOOTHING_PASSES = 6;

/** Where a tied vote changes hands, no lead falls to 0, and the border would show the grid's steps. */
function smoothed(line: Polyline): Polyline {
  for (let pass = 0; pass < SMOOTHING_PASSES; pass++) {
    for (let axis = 0; axis < 2; axis++) {
      for (let i = 2 + axis, before = line[axis]; i < line.length - 2; i += 2) {
        const rough = line[i];
        line[i] = (before + 2 * rough + line[i + 2]) / 4;
        before = rough;
      }
    }
  }
  return line;
}

/** The boundary and the margins in a field: its decision values, or its vote where there are more classes. */
export function linesOf(
  model: Pick<Model, "classes">,
  field: Float32Array,
  grid: Grid,
): Pick<Picture, "boundary" | "margins"> {
  if (model.classes.length <= 2) {
    const margins = model.classes.length ? [-1, 1].flatMap((level) => trace(field, grid, level)) : [];
    return { boundary: trace(field, grid, 0), margins };
  }
  const lead = field.subarray(grid.width * grid.height);
  const signed = new Float32Array(lead.length);
  // A class's lead falls to 0 at its border, so negating it elsewhere puts the border between samples.
  const boundary = model.classes.slice(1).flatMap((_, before) => {
    for (let i = 0; i < lead.length; i++) signed[i] = field[i] === before + 1 ? lead[i] : -lead[i] - 1e-9;
    return trace(signed, grid, 0).map(smoothed);
  });
  return { boundary, margins: trace(lead, grid, 1) };
}

/** Where the most probable class changes, which for two classes is at p = ½. `chances` has a plane for each class. */
export function evenOdds(chances: Float32Array, grid: Grid): Polyline[] {
  const size = grid.width * grid.height;
  const lines = [];
  for (let own = size; own < chances.length; own += size) {
    const lead = new Float32Array(size);
    for (let at = 0; at < size; at++) {
      let rival = 0;
      for (let other = 0; other < chances.length; other += size)
        if (other !== own && chances[other + at] > rival) rival = chances[other + at];
      lead[at] = chances[own + at] - rival;
    }
    lines.push(...trace(lead, grid, 0));
  }
  return lines;
}
