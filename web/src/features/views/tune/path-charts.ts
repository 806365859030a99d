import { extent, max } from "d3-array";
import type { Pixel } from "../../../plot/tools.ts";
import { css } from "../../../scene/palette.ts";
import type { Store } from "../../../state/store.ts";
import { rounded } from "../../../ui/format.ts";
import {
  drawAxes,
  drawDot,
  drawLine,
  drawRule,
  evenTicks,
  GREEN,
  PURPLE,
  type Sheet,
} from "../parts/chart.ts";
import { errorText } from "../parts/text.ts";
import { type Axis, SYMBOLS } from "./grid-values.ts";
import type { Score } from "./score-job.ts";

/** The models along one parameter, with the others as they are on the plot. */
export interface Path {
  axis: Axis;
  values: number[];
  scores: (Score | null)[];
}

const MEASURES: Record<string, [figure: keyof Score, hue: number, dash?: number[]][]> = {
  error: [
    ["training", GREEN, [5, 4]],
    ["error", PURPLE],
  ],
  "‖w‖": [["norm", GREEN]],
  "support vectors": [["supportVectors", GREEN]],
};

/** One measure along a path, on a logarithmic axis, with a dotted line at the plot's own value. */
export function drawPath(
  store: Store,
  sheet: Sheet,
  { axis, values, scores }: Path,
  measure: string,
): undefined {
  const { pen, palette, width } = sheet;
  const series = MEASURES[measure];
  const top = max(series.flatMap(([figure]) => scores.map((score) => score?.[figure] ?? 0))) || 1;
  const [low = 0, high = 0] = extent(values.map(Math.log10));
  const pad = (high - low) / 20 || 1;
  const stride = Math.ceil((55 * values.length) / (width - 50));
  const across = values
    .filter((_, at) => at % stride === 0)
    .map((value) => [Math.log10(value), rounded(value, 2)] as const);
  const up = evenTicks([0, top]).map(
    ([value, text]) => [value, measure === "error" ? errorText(store, value) : text] as const,
  );
  const { x, y } = drawAxes(
    sheet,
    { x: [low - pad, high + 2 * pad], y: [0, top] },
    [SYMBOLS[axis], measure],
    across,
    up,
  );
  const now = Math.log10(store.scene.value.options[axis]);
  if (now >= low - pad && now <= high + pad) drawRule(sheet, x(now));
  for (const [figure, hue, dash] of series) {
    const pixels = values.map(
      (value, at): Pixel => [x(Math.log10(value)), y(scores[at]?.[figure] ?? Number.NaN)],
    );
    drawLine(pen, pixels, css(palette.classes[hue]), 2, dash);
    for (const pixel of pixels) drawDot(pen, pixel, 3, css(palette.classes[hue]));
  }
}
