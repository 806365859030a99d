import { least } from "d3-array";
import { halo } from "../../../plot/highlights.ts";
import type { Pixel } from "../../../plot/tools.ts";
import { classColour, css } from "../../../scene/palette.ts";
import type { Store } from "../../../state/store.ts";
import { drawDot, type Sheet } from "./chart.ts";
import type { Conditions } from "./condition-jobs.ts";
import { overlay, type Scope } from "./overlay.ts";
import { focusIn, groupOf } from "./selection.ts";

const MOST_DOTS = 1500;

/** Draws a machine's points on a chart, with the selected one ringed. Returns what a click does: select the nearest. */
export function drawPoints(
  store: Store,
  { pen, palette }: Sheet,
  conditions: Conditions,
  pixel: (index: number) => Pixel,
) {
  const { rows, cases } = conditions;
  const stride = Math.ceil(rows.length / MOST_DOTS);
  const dot = (index: number, radius: number) =>
    drawDot(pen, pixel(index), radius, css(classColour(palette, groupOf(store, rows[index])), 0.8));
  for (let index = 0; index < rows.length; index++) {
    if (index % stride === 0 || cases[index] === 1) dot(index, stride > 1 ? 2 : 3);
  }
  const focus = focusIn(store, conditions);
  if (focus >= 0) {
    drawDot(pen, pixel(focus), 8, palette.ink);
    drawDot(pen, pixel(focus), 6.5, palette.paper);
    dot(focus, 4.5);
  }
  return ([left, top]: Pixel) => {
    const nearest = least(rows.keys(), (index) => Math.hypot(pixel(index)[0] - left, pixel(index)[1] - top));
    store.selected.value = rows[nearest ?? 0];
  };
}

/** Until a point is selected, the main plot circles the one that the view talks about. */
export function circleFocus(scope: Scope, conditions: () => Conditions | undefined): void {
  const { store } = scope;
  overlay(scope, () => {
    const known = conditions();
    if (!known || store.selected.value !== undefined) return undefined;
    return halo(store.plainMarks.value, [known.rows[focusIn(store, known)]]);
  });
}
