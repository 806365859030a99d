import { drawMarks } from "./draw-marks.ts";
import { drawAxes, drawGrid, drawRegions } from "./draw-regions.ts";
import type { Frame } from "./frame.ts";
import type { Marks } from "./marks.ts";
import type { Palette } from "./palette.ts";
import type { Picture } from "./picture.ts";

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
  /** Whether the picture is of an earlier model. */
  faded?: boolean;
  overlays?: readonly Overlay[];
}

/** A stack of canvases that shows a `Plot`, and repaints only the layers whose inputs have changed. */
export class PlotCanvas {
  readonly element = document.createElement("div");
  readonly #layers = Array.from({ length: 3 }, () => ({
    canvas: this.element.appendChild(document.createElement("canvas")),
    inputs: [] as unknown[],
  }));

  constructor() {
    this.element.className = "layers";
  }

  /** From back to front. */
  get canvases(): HTMLCanvasElement[] {
    return this.#layers.map(({ canvas }) => canvas);
  }

  draw(plot: Plot): void {
    const { frame, palette, titles, marks, picture, faded, overlays } = plot;
    this.#layer(0, plot, [picture, faded], (context) => {
      drawGrid(context, frame, palette);
      context.globalAlpha = faded ? 0.25 : 1;
      if (picture) drawRegions(context, frame, palette, picture);
    });
    this.#layer(1, plot, [marks], (context) => drawMarks(context, frame, palette, marks));
    // Text is slow to draw, so the axes are on the layer that a drag leaves alone.
    this.#layer(2, plot, [overlays, ...titles], (context) => {
      context.save();
      drawAxes(context, frame, palette, titles);
      context.restore();
      for (const overlay of overlays ?? []) {
        context.save();
        overlay(context, frame, palette);
        context.restore();
      }
    });
  }

  #layer(
    index: number,
    plot: Plot,
    own: unknown[],
    paint: (context: CanvasRenderingContext2D) => void,
  ): void {
    const { frame, palette, density } = plot;
    const layer = this.#layers[index];
    const inputs = [frame, palette, density, ...own];
    if (inputs.length === layer.inputs.length && inputs.every((input, at) => input === layer.inputs[at]))
      return;
    layer.inputs = inputs;
    const { canvas } = layer;
    const [width, height] = [frame.width, frame.height].map((size) => Math.round(size * density));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    context.clearRect(0, 0, width, height);
    context.save();
    context.scale(density, density);
    paint(context);
    context.restore();
  }
}
