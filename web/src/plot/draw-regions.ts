import type { Picture, Polyline } from "../engine/picture.ts";
import { type Frame, pixelX, pixelY, ticksOf } from "../scene/frame.ts";
import { classColour, css, type Palette } from "../scene/palette.ts";
import type { Context } from "./draw-glyph.ts";

/** A line no wider than a pixel takes a fifth of the time to draw. */
export const LINE_STYLES = {
  boundary: { width: 2, opacity: 1, dash: [] as number[] },
  margins: { width: 1, opacity: 0.6, dash: [5, 4] },
};
/** The most vertices that thick dashes are drawn through in a frame. */
const MOST_THICK = 800;
export const TUBE_OPACITY = 0.18;

/** A canvas drops a whole path whose coordinates are huge, as a polynomial's soon are. */
const FARTHEST = 1e4;
const clamp = (pixel: number) => Math.max(-FARTHEST, Math.min(FARTHEST, pixel));

function follow(context: Context, frame: Frame, line: Polyline, backwards = false): void {
  for (let step = 0; step < line.length; step += 2) {
    const index = backwards ? line.length - 2 - step : step;
    context.lineTo(clamp(pixelX(frame, line[index])), clamp(pixelY(frame, line[index + 1])));
  }
}

/** Runs `draw` within the window that a picture was painted for. */
function within(
  context: Context,
  frame: Frame,
  { window }: Picture,
  opacity: number,
  draw: () => void,
): void {
  const [left, top] = [pixelX(frame, window.x[0]), pixelY(frame, window.y[1])];
  context.save();
  context.globalAlpha = opacity;
  context.beginPath();
  context.rect(left, top, pixelX(frame, window.x[1]) - left, pixelY(frame, window.y[0]) - top);
  context.clip();
  draw();
  context.restore();
}

export function drawLines(
  context: Context,
  frame: Frame,
  palette: Palette,
  picture: Picture,
  kind: keyof typeof LINE_STYLES,
  opacity = 1,
): void {
  const style = LINE_STYLES[kind];
  const vertices = picture[kind].reduce((total, line) => total + line.length / 2, 0);
  const hair = 1 / context.getTransform().a;
  // Long margins on a moving picture become hairlines, with the same amount of ink as far as they can hold it.
  const width =
    kind === "margins" && picture.moving && vertices > MOST_THICK ? Math.min(hair, style.width) : style.width;
  within(context, frame, picture, opacity * Math.min(1, (style.opacity * style.width) / width), () => {
    context.strokeStyle = palette.ink;
    context.lineJoin = "round";
    context.lineWidth = width;
    context.setLineDash(style.dash);
    // One path, since a border that two classes both trace would lose its anti-aliasing if stroked twice.
    context.beginPath();
    for (const line of picture[kind]) {
      context.moveTo(clamp(pixelX(frame, line[0])), clamp(pixelY(frame, line[1])));
      follow(context, frame, line);
    }
    context.stroke();
  });
}

/** A picture's tint and tube, and those of its lines that are not switched off. */
export function drawRegions(
  context: Context,
  frame: Frame,
  palette: Palette,
  picture: Picture,
  opacity = 1,
  linesOff: readonly string[] = [],
): void {
  const withMargins = !linesOff.includes("margins");
  within(context, frame, picture, opacity, () => {
    if (picture.tint) {
      const { image, x, y } = picture.tint;
      const [left, top] = [pixelX(frame, x[0]), pixelY(frame, y[1])];
      // The tint is faint and smooth already, and without a GPU, smoothing it costs more than all the rest.
      context.imageSmoothingEnabled = false;
      context.drawImage(image, left, top, pixelX(frame, x[1]) - left, pixelY(frame, y[0]) - top);
    }
    if (picture.tube && withMargins) {
      context.beginPath();
      picture.margins.forEach((edge, at) => {
        if (at % 2 === 0) context.moveTo(clamp(pixelX(frame, edge[0])), clamp(pixelY(frame, edge[1])));
        follow(context, frame, edge, at % 2 === 1);
      });
      context.fillStyle = css(classColour(palette, 0), TUBE_OPACITY);
      context.fill();
    }
  });
  if (withMargins) drawLines(context, frame, palette, picture, "margins", opacity);
  if (!linesOff.includes("boundary")) drawLines(context, frame, palette, picture, "boundary", opacity);
}

export function drawGrid(context: Context, frame: Frame, palette: Palette): void {
  const { x, y } = ticksOf(frame);
  context.fillStyle = palette.grid;
  for (const { pixel } of x) context.fillRect(Math.round(pixel), 0, 1, frame.height);
  for (const { pixel } of y) context.fillRect(0, Math.round(pixel), frame.width, 1);
}

const INSET = 8;
const CORNER = 30;

/** Ticks and titles sit inside the edges, so that all of the area is plot. */
export function drawAxes(context: Context, frame: Frame, palette: Palette, titles: readonly string[]): void {
  const { width, height } = frame;
  const { x, y } = ticksOf(frame);
  const [across = "", up] = titles;
  context.font = `600 12px ${palette.font}`;
  context.fillStyle = palette.ink;
  context.textBaseline = "middle";
  context.textAlign = "right";
  context.fillText(across, width - INSET, height - 12);
  const titleStart = width - INSET - context.measureText(across).width;
  context.textAlign = "left";
  context.fillText(up ?? "", INSET, 14);

  context.font = `11px ${palette.font}`;
  context.fillStyle = palette.muted;
  for (const { pixel, label } of up === undefined ? [] : y) {
    if (pixel > CORNER && pixel < height - CORNER) context.fillText(label, INSET, pixel);
  }
  context.textAlign = "center";
  for (const { pixel, label } of x) {
    if (pixel > CORNER / 2 && pixel < titleStart - CORNER) context.fillText(label, pixel, height - 12);
  }
}
