import type { Picture } from "../engine/picture.ts";
import type { Frame } from "../scene/frame.ts";
import type { Marks } from "../scene/marks.ts";
import type { Palette } from "../scene/palette.ts";
import { drawMarks, mendMarks } from "./draw-marks.ts";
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
  /** Whether the picture is of an earlier model. */
  faded?: boolean;
  overlays?: readonly Overlay[];
}

const same = (a: readonly unknown[], b: readonly unknown[]) =>
  a.length === b.length && a.every((input, at) => input === b[at]);

/** A canvas that is painted again only when its inputs have changed. */
class Layer {
  readonly canvas = document.createElement("canvas");
  readonly opaque: boolean;
  #setting: unknown[] = [];
  #inputs: unknown[] = [];

  constructor(opaque = false) {
    this.opaque = opaque;
  }

  /** `mend` may bring the old picture up to date, where only `inputs` have changed. It says if it did. */
  update(
    { frame, palette, density }: Plot,
    inputs: unknown[],
    paint: (context: CanvasRenderingContext2D) => void,
    mend?: (context: CanvasRenderingContext2D, earlier: unknown[]) => boolean,
  ): void {
    const [setting, earlier] = [[frame, palette, density], this.#inputs];
    const kept = same(setting, this.#setting);
    if (kept && same(inputs, earlier)) return;
    [this.#setting, this.#inputs] = [setting, inputs];
    const { canvas } = this;
    const [width, height] = [frame.width, frame.height].map((size) =>
      Math.max(1, Math.round(size * density)),
    );
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d", { alpha: !this.opaque }) as CanvasRenderingContext2D;
    context.save();
    context.scale(density, density);
    if (!(kept && mend?.(context, earlier))) {
      context.fillStyle = palette.paper;
      context[this.opaque ? "fillRect" : "clearRect"](0, 0, width / density, height / density);
      paint(context);
    }
    context.restore();
  }
}

/** Shows a `Plot`. Its layers are merged here: without a GPU, a browser shows one opaque canvas six times faster. */
export class PlotCanvas {
  readonly element = document.createElement("div");
  #shown?: Layer;
  readonly #marks = new Layer();
  /** Text is slow to draw, so the axes are on a layer that a drag leaves alone. */
  readonly #front = new Layer();

  constructor() {
    this.element.className = "layers";
  }

  draw(plot: Plot): void {
    const { frame, palette, titles, marks, picture, faded, overlays, linesOff } = plot;
    if (this.#shown?.opaque !== palette.opaque) {
      this.#shown = new Layer(palette.opaque);
      this.element.replaceChildren(this.#shown.canvas);
    }
    this.#marks.update(
      plot,
      [marks],
      (context) => drawMarks(context, frame, palette, marks),
      (context, [earlier]) => mendMarks(context, frame, palette, marks, earlier as Marks),
    );
    this.#front.update(plot, [overlays, ...titles], (context) => {
      context.save();
      drawAxes(context, frame, palette, titles);
      context.restore();
      for (const overlay of overlays ?? []) {
        context.save();
        overlay(context, frame, palette);
        context.restore();
      }
    });
    this.#shown.update(plot, [picture, faded, linesOff, marks, overlays, ...titles], (context) => {
      const paste = ({ canvas }: Layer) => {
        context.save();
        context.resetTransform();
        context.drawImage(canvas, 0, 0);
        context.restore();
      };
      const opacity = faded ? 0.25 : 1;
      drawGrid(context, frame, palette);
      if (picture) drawRegions(context, frame, palette, picture, opacity, [...(linesOff ?? []), "boundary"]);
      paste(this.#marks);
      // The boundary goes over the marks, so that no crowd of them can bury it.
      if (picture && !linesOff?.includes("boundary"))
        drawLines(context, frame, palette, picture, "boundary", opacity);
      paste(this.#front);
    });
  }
}
