import { bin, extent, max, nice, quantile } from "d3-array";
import type { Pixel } from "../../../plot/tools.ts";
import { classColour, css } from "../../../scene/palette.ts";
import type { Range } from "../../../scene/scene.ts";
import { drawAxes, drawDot, drawLine, PINK, PURPLE, type Sheet } from "../parts/chart.ts";
import type { Outcome, Ranking } from "./test-jobs.ts";

const BINS = 36;
const MOST_DOTS = 2000;
const SHARES = [0, 0.5, 1].map((share) => [share, String(share)] as const);

/** The range of f that the histogram and the threshold span. A few far values must not squeeze the rest. */
export function rangeOf({ f }: Ranking): Range {
  const [low, high] = [0.005, 0.995].map((share) => quantile(f, share) ?? 0);
  const pad = (high - low) / 20 || 1;
  return nice(Math.min(low, 0) - pad, Math.max(high, 0) + pad, 20);
}

/** The entry of the curve that holds the rows with f above a threshold. */
export const entryAt = ({ thresholds }: Ranking, threshold: number) =>
  thresholds.findLastIndex((value) => value > threshold);

/** The positive class's counts point up and the other's down, each at its own scale. Returns the value of f at a pixel. */
export function drawHistogram(sheet: Sheet, ranking: Ranking, groups: number[], threshold: number) {
  const { pen, palette, height } = sheet;
  const [low, high] = rangeOf(ranking);
  const cuts = Array.from({ length: BINS - 1 }, (_, at) => low + ((at + 1) * (high - low)) / BINS);
  const binned = bin().domain([low, high]).thresholds(cuts);
  const within = (value: number) => Math.max(low, Math.min(high, value));
  const sides = [-1, 1].map((sign) =>
    binned(ranking.f.filter((_, row) => ranking.signs[row] === sign).map(within)),
  );
  const [down, up] = sides.map((bins) => max(bins, (each) => each.length) ?? 1);
  const counts = [down, 0, up].map((value, at) => [at - 1, String(value)] as const);
  const axes = drawAxes(sheet, { x: [low, high], y: [-1, 1] }, ["f", "points"], undefined, counts);
  sides.forEach((bins, side) => {
    pen.fillStyle = css(classColour(palette, groups[side]), 0.85);
    for (const { x0 = 0, x1 = 0, length } of bins) {
      pen.fillRect(
        axes.x(x0),
        axes.y(0),
        axes.x(x1) - axes.x(x0) - 1,
        axes.y(side ? length / up : -length / down) - axes.y(0),
      );
    }
  });
  const [left, colour] = [axes.x(within(threshold)), css(palette.classes[PINK])];
  drawLine(
    pen,
    [
      [left, 12],
      [left, height - 18],
    ],
    colour,
    2.5,
  );
  drawDot(pen, [left, 12], 6, colour);
  return (pixel: Pixel) => within(axes.valueAt(pixel[0]));
}

/** The ROC curve or the precision-recall curve, over what guessing gives, with a dot at the threshold. */
export function drawCurve(
  sheet: Sheet,
  kind: "roc" | "precision",
  ranking: Ranking,
  threshold: number,
): undefined {
  const { pen, palette } = sheet;
  const { truePositives: hits, falsePositives: alarms } = ranking;
  const last = hits.length - 1;
  const roc = kind === "roc";
  const titles = roc
    ? (["false positive rate", "true positive rate"] as const)
    : (["recall", "precision"] as const);
  const { x, y } = drawAxes(sheet, { x: [0, 1], y: [0, 1] }, titles, SHARES, SHARES);
  const precision = (at: number) => hits[at] / (hits[at] + alarms[at]);
  const pixel = (at: number): Pixel =>
    roc
      ? [x(alarms[at] / alarms[last]), y(hits[at] / hits[last])]
      : [x(hits[at] / hits[last]), y(precision(at || 1))];
  const guess = roc ? [0, 1] : [precision(last), precision(last)];
  drawLine(
    pen,
    guess.map((share, end) => [x(end), y(share)]),
    palette.muted,
    1,
    [2, 3],
  );
  // Average precision is the area under steps, so the curve is drawn in steps.
  const pixels = [...hits.keys()].flatMap((at): Pixel[] =>
    roc || !at ? [pixel(at)] : [[pixel(at - 1)[0], pixel(at)[1]], pixel(at)],
  );
  drawLine(pen, pixels, css(palette.classes[PURPLE]));
  drawDot(pen, pixel(entryAt(ranking, threshold)), 4.5, css(palette.classes[PINK]));
}

/** y − f against f, between the edges of the tube. */
export function drawResiduals(
  sheet: Sheet,
  { values, residuals }: NonNullable<Outcome["fit"]>,
  tube: number,
): undefined {
  const { pen, palette } = sheet;
  const [low = 0, high = 0] = extent(values);
  const [pad, reach] = [(high - low) / 20 || 1, 1.05 * Math.max(tube, max(residuals, Math.abs) ?? 0) || 1];
  const across: Range = [low - pad, high + pad];
  const { x, y } = drawAxes(sheet, { x: across, y: [-reach, reach] }, ["f", "y − f"]);
  const stride = Math.ceil(values.length / MOST_DOTS);
  const colour = css(classColour(palette, 0), stride > 1 ? 0.35 : 0.8);
  for (let row = 0; row < values.length; row += stride)
    drawDot(pen, [x(values[row]), y(residuals[row])], stride > 1 ? 1.5 : 2.5, colour);
  for (const edge of [-tube, tube])
    drawLine(
      pen,
      across.map((end) => [x(end), y(edge)]),
      palette.ink,
      1,
      [5, 4],
    );
}
