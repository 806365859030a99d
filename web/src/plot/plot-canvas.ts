import type { Picture } from "../engine/picture.ts";
import type { Frame } from "../scene/frame.ts";
import type { Marks } from "../scene/marks.ts";
import type { Palette } from "../scene/palette.ts";
import { drawMarks } from "./draw-marks.ts";
import { drawAxes, drawGrid, drawLines, drawRegions } from "./draw-regions.ts";

/** Draws above the points, in CSS pixels. */
export type Overlay = (context: CanvasRenderingContext2D, frame: Frame, palette: Palette) => void;

export interface Plot {
  frame: Frame;
  palette: Palette;
  /** Device pixels to a CSS pixel. */
  density: number;
  /** The horizontal and vertical axes' titles. */
  titles: readonly string[];
  marks: Marks;
  picture?: Picture;
  linesOff?: readonly string[];
  /** Below 1 where the picture is of an earlier model. */
  opacity?: number;
  overlays?: readonly Overlay[];
}

/** In CSS pixels: how far in from the top and bottom edges, and from the left one, the axes' text reaches. */
const [TEXT_HEIGHT, TEXT_WIDTH] = [28, 150];

const identical = (a: readonly unknown[], b: readonly unknown[]) =>
  a.length === b.length && a.every((input, at) => input === b[at]);

/** A canvas that is painted again only when its inputs have changed. */
class Layer {
  readonly canvas = document.createElement("canvas");
  readonly opaque: boolean;
  #inputs: unknown[] = [];

  constructor(opaque = false) {
    this.opaque = opaque;
  }

  update(
    { frame, palette, density }: Plot,
    own: unknown[],
    paint: (context: CanvasRenderingContext2D) => void,
  ): void {
    const inputs = [frame, palette, density, ...own];
    if (identical(inputs, this.#inputs)) return;
    this.#inputs = inputs;
    const { canvas } = this;
    const [width, height] = [frame.width, frame.height].map((size) =>
      Math.max(1, Math.round(size * density)),
    );
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d", { alpha: !this.opaque }) as CanvasRenderingContext2D;
    context.save();
    context.fillStyle = palette.paper;
    context[this.opaque ? "fillRect" : "clearRect"](0, 0, width, height);
    context.scale(density, density);
    paint(context);
    context.restore();
  }
}

/** Copies just the edges of the axes' layer. Without a GPU, each pass over a whole canvas takes a millisecond. */
function pasteEdges(context: CanvasRenderingContext2D, { canvas }: Layer, density: number): void {
  const { width, height } = canvas;
  const band = Math.min(Math.floor(height / 2), Math.ceil(TEXT_HEIGHT * density));
  const edges = [
    [0, 0, width, band],
    [0, band, Math.ceil(TEXT_WIDTH * density), height - 2 * band],
    [0, height - band, width, band],
  ] as const;
  context.save();
  context.resetTransform();
  context.beginPath();
  for (const [left, top, across, down] of edges) context.rect(left, top, across, down);
  // A clipped copy of the whole is several times as quick as a copy of a part.
  context.clip();
  context.drawImage(canvas, 0, 0);
  context.restore();
}

/** Shows a `Plot` on one canvas: without a GPU, a browser shows one opaque canvas six times faster than several. */
export class PlotCanvas {
  readonly element = document.createElement("div");
  #shown?: Layer;
  /** Text is slow to draw, so the axes are on a layer that a drag leaves alone. */
  readonly #axes = new Layer();

  constructor() {
    this.element.className = "layers";
  }

  draw(plot: Plot): void {
    const { frame, palette, density, titles, marks, picture, opacity = 1, overlays, linesOff } = plot;
    if (this.#shown?.opaque !== palette.opaque) {
      this.#shown = new Layer(palette.opaque);
      this.element.replaceChildren(this.#shown.canvas);
    }
    this.#axes.update(plot, [...titles], (context) => drawAxes(context, frame, palette, titles));
    this.#shown.update(plot, [picture, opacity, linesOff, marks, overlays, ...titles], (context) => {
      drawGrid(context, frame, palette);
      if (picture) drawRegions(context, frame, palette, picture, opacity, [...(linesOff ?? []), "boundary"]);
      drawMarks(context, frame, palette, marks);
      // The boundary goes over the marks, so that no crowd of them can bury it.
      if (picture && !linesOff?.includes("boundary"))
        drawLines(context, frame, palette, picture, "boundary", opacity);
      pasteEdges(context, this.#axes, density);
      for (const overlay of overlays ?? []) {
        context.save();
        overlay(context, frame, palette);
        context.restore();
      }
    });
  }
}
