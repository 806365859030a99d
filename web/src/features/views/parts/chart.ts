import { signal } from "@preact/signals-core";
import { ticks } from "d3-array";
import type { Pixel } from "../../../plot/tools.ts";
import { type Frame, pixelX, pixelY, placeAt } from "../../../scene/frame.ts";
import type { Palette } from "../../../scene/palette.ts";
import type { Viewport } from "../../../scene/scene.ts";
import { during } from "../../../state/live.ts";
import { rounded } from "../../../ui/format.ts";
import { capturing } from "./grip.ts";
import type { Scope } from "./overlay.ts";

export interface Sheet {
  pen: CanvasRenderingContext2D;
  palette: Palette;
  width: number;
  height: number;
}

/** The class colours that two-class plots leave free, for what is not a class. */
export const [GREEN, PINK, PURPLE] = [2, 3, 6];

const USUAL_TEXT = 14;

/** An element's size in CSS pixels, while it is laid out. */
export function sizeOf(scope: Scope, element: HTMLElement) {
  const size = signal<{ width: number; height: number } | undefined>(undefined);
  const observer = new ResizeObserver(() => {
    const { clientWidth: width, clientHeight: height } = element;
    if (width && height) size.value = { width, height };
  });
  observer.observe(element);
  scope.signal.addEventListener("abort", () => observer.disconnect());
  return size;
}

export function imageCanvas(className: string, label: string): HTMLCanvasElement {
  return Object.assign(document.createElement("canvas"), { className, role: "img", ariaLabel: label });
}

/**
 * A canvas that is painted again when a signal that `paint` read changes. `paint` may say what a click does.
 * With the class `sweepable`, a drag does the same all along its way.
 */
export function chart(
  scope: Scope,
  className: string,
  label: string,
  paint: (sheet: Sheet) => ((pixel: Pixel) => void) | undefined,
): HTMLCanvasElement {
  const canvas = imageCanvas(`chart ${className}`, label);
  const size = sizeOf(scope, canvas);
  const sweeping = canvas.classList.contains("sweepable");
  if (sweeping) capturing(scope, canvas);
  let pressed = { x: 0, y: 0 };
  canvas.onpointerdown = (event) => (pressed = event);
  // A finger that sets off up or down is about to scroll the panel.
  const sweeps = ({ pointerId, pointerType, x, y }: PointerEvent) =>
    canvas.hasPointerCapture(pointerId) &&
    (pointerType !== "touch" || Math.abs(x - pressed.x) > Math.abs(y - pressed.y));
  during(scope, () => {
    const [palette, density] = [scope.store.palette.value, scope.store.density.value];
    if (!size.value || !palette) return;
    Object.assign(canvas, { width: size.value.width * density, height: size.value.height * density });
    // A chart is drawn small and scaled up, so that it grows with the text of a presentation.
    const zoom = Number.parseFloat(getComputedStyle(canvas).fontSize) / USUAL_TEXT || 1;
    const [width, height] = [size.value.width / zoom, size.value.height / zoom];
    const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
    pen.scale(density * zoom, density * zoom);
    Object.assign(pen, { font: `11px ${palette.font}`, textBaseline: "middle", lineJoin: "round" });
    const click = paint({ pen, palette, width, height });
    const act = (event: MouseEvent) => click?.([event.offsetX / zoom, event.offsetY / zoom]);
    canvas.onclick = act;
    canvas.onpointermove = (event) => sweeping && sweeps(event) && act(event);
  });
  return canvas;
}

type Tick = readonly [value: number, label: string];

export const evenTicks = ([low, high]: readonly number[], count = 3): Tick[] =>
  ticks(low, high, count).map((value) => [value, rounded(value)]);

const [LEFT, RIGHT, TOP, BOTTOM] = [44, 12, 20, 20];

export interface Axes {
  x(value: number): number;
  y(value: number): number;
  /** The value along x at a pixel. */
  valueAt(left: number): number;
}

/** Draws a grid with its labels, and gives the pixel for a value. */
export function drawAxes(
  { pen, palette, width, height }: Sheet,
  window: Viewport,
  titles: readonly [across: string, up: string],
  across = evenTicks(window.x, 4),
  up = evenTicks(window.y),
): Axes {
  const frame: Frame = { window, width: width - LEFT - RIGHT, height: height - TOP - BOTTOM };
  const x = (value: number) => LEFT + pixelX(frame, value);
  const y = (value: number) => TOP + pixelY(frame, value);
  const write = (text: string, left: number, top: number, textAlign: CanvasTextAlign, fillStyle: string) =>
    Object.assign(pen, { textAlign, fillStyle }).fillText(text, left, top);
  for (const [value, label] of up) {
    write(label, LEFT - 6, y(value), "right", palette.muted);
    pen.globalAlpha = 0.2;
    pen.fillRect(LEFT, Math.round(y(value)), frame.width, 1);
    pen.globalAlpha = 1;
  }
  const titleStart = width - pen.measureText(titles[0]).width - 6;
  for (const [value, label] of across) {
    if (x(value) + pen.measureText(label).width / 2 < titleStart)
      write(label, x(value), height - 7, "center", palette.muted);
  }
  write(titles[0], width, height - 7, "right", palette.ink);
  write(titles[1], 0, 7, "left", palette.ink);
  return { x, y, valueAt: (left) => placeAt(frame, left - LEFT, 0)[0] };
}

/** A line through some pixels, which breaks where one is not finite. */
export function drawLine(
  pen: CanvasRenderingContext2D,
  pixels: readonly Pixel[],
  colour: string,
  width = 2,
  dash: number[] = [],
): void {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width }).setLineDash(dash);
  pen.beginPath();
  let joined = false;
  for (const [left, top] of pixels) {
    if (joined) pen.lineTo(left, top);
    else pen.moveTo(left, top);
    joined = Number.isFinite(top);
  }
  pen.stroke();
  pen.setLineDash([]);
}

export function drawDot(
  pen: CanvasRenderingContext2D,
  [left, top]: Pixel,
  radius: number,
  colour: string,
): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(left, top, radius, 0, 2 * Math.PI);
  pen.fill();
}

/** A dotted line from the bottom of a chart to its top, at a value along x. */
export function drawRule({ pen, palette, height }: Sheet, left: number): void {
  drawLine(
    pen,
    [
      [left, TOP],
      [left, height - BOTTOM],
    ],
    palette.muted,
    1,
    [2, 3],
  );
}
