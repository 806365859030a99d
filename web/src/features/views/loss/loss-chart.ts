import type { Pixel } from "../../../plot/tools.ts";
import { css } from "../../../scene/palette.ts";
import type { Store } from "../../../state/store.ts";
import { drawAxes, drawLine, drawRule, GREEN, PINK, type Sheet } from "../parts/chart.ts";
import { drawPoints } from "../parts/point-chart.ts";
import type { Losses } from "./loss-jobs.ts";

/** The losses against y·f, with each point on the SVM's own. A point beyond the range sits at its end. */
export function drawLosses(store: Store, sheet: Sheet, losses: Losses) {
  const { pen, palette } = sheet;
  const { range, along, kinds, score, regression, tube } = losses;
  const [own] = kinds;
  const top = own.curve[0] || 1;
  const { x, y } = drawAxes(sheet, { x: range, y: [-0.04 * top, top] }, [
    regression ? "y − f" : "y·f",
    "loss",
  ]);
  for (const edge of regression ? [-tube, tube] : [1]) drawRule(sheet, x(edge));
  const looks: [colour: string, dash: number[]][] = [
    [palette.ink, []],
    [css(palette.classes[GREEN]), [6, 4]],
    [css(palette.classes[PINK]), []],
  ];
  for (const [at, { curve }] of [...kinds.entries()].reverse()) {
    const pixels = along.map((value, step): Pixel => [x(value), y(curve[step])]);
    drawLine(pen, pixels, looks[at][0], 2, looks[at][1]);
  }
  return drawPoints(store, sheet, losses, (index) => [
    x(Math.max(range[0], Math.min(range[1], score[index]))),
    y(Math.min(top, own.points[index])),
  ]);
}
