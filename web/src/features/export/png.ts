import { type Figure, FONT, type Measure, type Outline, type Shape, type Text } from "./figure.ts";
import { outlinesOf } from "./mark-outlines.ts";

type Context = OffscreenCanvasRenderingContext2D;

export const contextOf = (width: number, height: number) =>
  new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true }) as Context;

export function measurer(): Measure {
  const context = contextOf(1, 1);
  return (text, size) => {
    context.font = `${size}px ${FONT}`;
    return context.measureText(text).width;
  };
}

function drawOutline(
  context: Context,
  { path, fill, stroke, width = 1, dash = [], opacity = 1 }: Outline,
): void {
  const shape = new Path2D(path);
  Object.assign(context, { globalAlpha: opacity, fillStyle: fill, strokeStyle: stroke, lineWidth: width });
  context.setLineDash(dash);
  if (fill) context.fill(shape, "evenodd");
  if (stroke) context.stroke(shape);
}

function drawText(context: Context, { text, x, y, size, fill, anchor, bold, upright }: Text): void {
  context.font = `${bold ? "bold " : ""}${size}px ${FONT}`;
  context.textAlign = anchor === "middle" ? "center" : (anchor ?? "start");
  context.fillStyle = fill;
  context.translate(x, y);
  if (upright) context.rotate(-Math.PI / 2);
  context.fillText(text, 0, 0);
}

/** Draws the figure, with `density` pixels to each of its units. */
export function rasterise(
  { box, frame, palette, inside, outside }: Figure,
  density: number,
): OffscreenCanvas {
  const context = contextOf(box[2] * density, box[3] * density);
  const draw = (shape: Shape) => {
    context.save();
    if ("path" in shape) drawOutline(context, shape);
    else if ("text" in shape) drawText(context, shape);
    else {
      context.transform(shape.radius, 0, 0, shape.radius, shape.x, shape.y);
      context.lineCap = "round";
      for (const outline of outlinesOf(shape, palette)) drawOutline(context, outline);
    }
    context.restore();
  };
  context.scale(density, density);
  context.translate(-box[0], -box[1]);
  context.lineJoin = "round";
  context.fillStyle = palette.paper;
  context.fillRect(...box);
  context.save();
  context.rect(0, 0, frame.width, frame.height);
  context.clip();
  inside.forEach(draw);
  context.restore();
  outside.forEach(draw);
  return context.canvas;
}
