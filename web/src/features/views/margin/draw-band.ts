import type { Overlay } from "../../../plot/plot-canvas.ts";
import type { Pixel } from "../../../plot/tools.ts";
import { type Frame, pixelX, pixelY } from "../../../scene/frame.ts";
import type { Marks } from "../../../scene/marks.ts";
import { classColour, css, type Palette } from "../../../scene/palette.ts";
import type { Place } from "../../../scene/plane.ts";
import { drawDot, drawLine, GREEN, PINK, PURPLE } from "../parts/chart.ts";
import { type Band, placeOn } from "./band.ts";
import type { LineTrial } from "./line-jobs.ts";
import { BRACKET_AT } from "./own-line.ts";

const ARROW_AT = 0.74;
/** More segments than this would only be a blur. */
const MOST_SLACKS = 1000;

const pixelIn =
  (frame: Frame) =>
  ([x, y]: Place): Pixel => [pixelX(frame, x), pixelY(frame, y)];

function polygon(pen: CanvasRenderingContext2D, pixels: Pixel[], fillStyle: string): void {
  Object.assign(pen, { fillStyle }).beginPath();
  for (const pixel of pixels) pen.lineTo(...pixel);
  pen.fill();
}

/** The pixel that is `on` past `to` in the direction from `from`, and `off` to the side of that. */
function past(from: Pixel, to: Pixel, on: number, off = 0): Pixel {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]) || 1;
  const [across, down] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  return [to[0] + on * across - off * down, to[1] + on * down + off * across];
}

function label(
  pen: CanvasRenderingContext2D,
  palette: Palette,
  text: string,
  at: Pixel,
  fillStyle: string,
): void {
  const halo = { strokeStyle: palette.paper, lineWidth: 4, lineJoin: "round" };
  Object.assign(
    pen,
    { font: `600 13px ${palette.font}`, textAlign: "center", textBaseline: "middle", fillStyle },
    halo,
  );
  pen.strokeText(text, ...at);
  pen.fillText(text, ...at);
}

/** The line, its margin and the bracket across it. With `side`, the way that f rises, also w and their names. */
export function drawBand(band: Band, side?: number): Overlay {
  return (pen, frame, palette) => {
    const at = (share: number, margins = 0) => pixelIn(frame)(placeOn(band, share, margins * band.margin));
    const colour = css(palette.classes[PURPLE]);
    const far = 1 + (2 * (frame.width + frame.height)) / Math.hypot(at(1)[0] - at(0)[0], at(1)[1] - at(0)[1]);
    const edge = (margins: number) => [at(-far, margins), at(far, margins)];
    polygon(pen, [...edge(1), ...edge(-1).reverse()], css(palette.classes[PURPLE], 0.1));
    for (const margins of [-1, 1]) drawLine(pen, edge(margins), colour, 1.25, [6, 4]);
    drawLine(pen, edge(0), colour, 2.5);

    const [low, high] = [at(BRACKET_AT, -1), at(BRACKET_AT, 1)];
    drawLine(pen, [low, high], colour, 1.5);
    drawLine(pen, [past(high, low, 0, -6), past(high, low, 0, 6)], colour, 2);
    if (!side) return;
    label(pen, palette, "2/‖w‖", past(high, low, 22), colour);

    // The arrow is longer for a narrower margin, as w is, but it is kept within sight.
    const [tail, toward] = [at(ARROW_AT), at(ARROW_AT, side)];
    const [room, gap] = [
      Math.min(frame.width, frame.height),
      Math.hypot(toward[0] - tail[0], toward[1] - tail[1]),
    ];
    const length = Math.max(16, Math.min(room / 4, room ** 2 / 90 / gap));
    const tip = past(tail, toward, length - gap);
    drawLine(pen, [tail, past(tail, tip, -6)], colour, 2.5);
    polygon(pen, [tip, past(tail, tip, -11, 5), past(tail, tip, -11, -5)], colour);
    label(pen, palette, "w", past(tail, tip, 10), colour);
  };
}

/** A segment from each point with slack to the edge of the margin where it should have been. */
export function drawSlacks(
  { rows, signs, slack, line, side, margin }: LineTrial,
  unit: Place,
  { x, y }: Marks,
): Overlay {
  // Along this step, which is at right angles to the line, f rises by 1.
  const step = [0, 1].map((axis) => side * line.w[axis] * (unit[axis] * margin) ** 2);
  const slackers = [...slack.keys()].filter((at) => slack[at] > 0);
  const stride = Math.ceil(slackers.length / MOST_SLACKS);
  return (pen, frame, palette) => {
    const colour = css(palette.classes[PINK], slackers.length > 60 ? 0.55 : 1);
    for (let each = 0; each < slackers.length; each += stride) {
      const at = slackers[each];
      const [row, way] = [rows[at], signs[at] * slack[at]];
      const ends: Place[] = [
        [x[row], y[row]],
        [x[row] + way * step[0], y[row] + way * step[1]],
      ];
      drawLine(pen, ends.map(pixelIn(frame)), colour, slackers.length > 60 ? 1 : 2);
    }
  };
}

/** Each class's convex hull, in the colour of its group, and the shortest segment between them. */
export function drawHulls(hulls: Place[][], groups: number[], segment: Place[] = []): Overlay {
  return (pen, frame, palette) => {
    hulls.forEach((hull, at) => {
      const [corners, colour] = [hull.map(pixelIn(frame)), classColour(palette, groups[at])];
      polygon(pen, corners, css(colour, 0.14));
      drawLine(pen, [...corners, ...corners.slice(0, 1)], css(colour), 1.5);
    });
    const [ends, colour] = [segment.map(pixelIn(frame)), css(palette.classes[GREEN])];
    drawLine(pen, ends, colour, 3);
    for (const end of ends) drawDot(pen, end, 3.5, colour);
  };
}
