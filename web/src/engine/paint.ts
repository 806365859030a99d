import type { FieldRequest, Model } from "../../../wasm/src/types.ts";
import type { Rgb } from "../scene/palette.ts";
import { taskOf, type Viewport } from "../scene/scene.ts";
import { evenOdds, type Grid, linesOf, stretchesOf } from "./lines.ts";
import type { Picture } from "./picture.ts";
import { tintByProbability, tintBySign, tintByVote, tintInside } from "./tint.ts";

export interface PaintRequest {
  window: Viewport;
  /** In CSS pixels. */
  width: number;
  height: number;
  /** The tint's pixels to one CSS pixel. */
  density: number;
  /** The features along x and y; −1 for an axis that the model does not depend on. */
  axes: readonly [number, number];
  at: number[];
  /** Where given, the place (x, y) is at + x·u + y·v. */
  directions?: [u: number[], v: number[]];
  /** The labels in colour order, and a colour for each (or just one, where there are no classes). */
  classes: readonly unknown[];
  colours: readonly Rgb[];
  probability: boolean;
}

/** Lines are interpolated between samples, so they stay smooth on a grid coarser than the screen. */
const FINEST_LINE_DENSITY = 0.67;
const OVERHANG = 2;

/** A grid that overhangs the window, so that the edge along which rings are closed is out of sight. */
export function gridOver({ window, width, height }: PaintRequest, density: number): Grid {
  const [columns, rows] = [width, height].map((size) => Math.max(1, Math.round(size * density)));
  const widen = ([low, high]: readonly number[], cells: number) => {
    const extra = (OVERHANG * (high - low)) / cells;
    return [low - extra, high + extra] as const;
  };
  return {
    x: widen(window.x, columns),
    y: widen(window.y, rows),
    width: columns + 2 * OVERHANG,
    height: rows + 2 * OVERHANG,
  };
}

export function sample(
  model: Model,
  { axes, at, directions }: PaintRequest,
  grid: Grid,
  output: FieldRequest["output"],
) {
  if (axes[1] >= 0) return model.field({ ...grid, axes, at, directions, output });
  // Nothing varies vertically, so any other feature can be the second axis, held at its slice value.
  const other = axes[0] ? 0 : 1;
  const slice =
    model.columns > 1
      ? { y: [at[other] - 1, at[other] + 1] as const, axes: [axes[0], other] as const, at }
      : {};
  const line = model.field({ x: grid.x, width: grid.width, height: 1, output, ...slice });
  const field = new Float32Array(line.length * grid.height);
  for (let row = 0; row * grid.width < field.length; row++) {
    const start = Math.floor(row / grid.height) * grid.width;
    field.set(line.subarray(start, start + grid.width), row * grid.width);
  }
  return field;
}

function curveOf(model: Model, request: PaintRequest): Omit<Picture, "tint"> {
  const grid = { ...gridOver(request, Math.max(1, request.density)), height: 1 };
  const values = sample(model, request, grid, "decision");
  const [left, right] = grid.x;
  const shifted = (offset: number) =>
    stretchesOf(
      Float64Array.from({ length: 2 * grid.width }, (_, index) =>
        index % 2 ? values[index >> 1] + offset : left + ((index + 1) / 2 / grid.width) * (right - left),
      ),
    );
  const tube = model.tube ?? 0;
  const upper = shifted(tube);
  return {
    window: request.window,
    boundary: shifted(0),
    margins: shifted(-tube).flatMap((lower, at) => [lower, upper[at]]),
    tube: true,
  };
}

/** One draft after another is tinted here, since collecting large arrays makes a drag stutter. */
let pixels = new Uint32Array();

/** A picture whose tint is still bare pixels, which the next picture overwrites. */
type Unfinished = Omit<Picture, "tint"> & { tint?: Viewport & { image: ImageData } };

function compose(model: Model, request: PaintRequest): Unfinished {
  if (request.axes[0] < 0) return { window: request.window, boundary: [], margins: [] };
  if (taskOf(model.parameters.type) === "curve") return curveOf(model, request);
  const output = model.classes.length > 2 ? "vote" : "decision";
  const lineDensity = Math.min(request.density, FINEST_LINE_DENSITY);
  const lineGrid = gridOver(request, lineDensity);
  const field = sample(model, request, lineGrid, output);
  const lines = linesOf(model, field, lineGrid);

  // Probabilities blend smoothly from class to class, and cost far more a pixel.
  const grid = gridOver(request, request.probability ? lineDensity / 2 : request.density);
  const colours = model.classes.map((label) => request.colours[request.classes.indexOf(label)]);
  if (pixels.length !== grid.width * grid.height) pixels = new Uint32Array(grid.width * grid.height);
  if (request.probability) {
    const chances = sample(model, request, grid, "probabilities");
    tintByProbability(pixels, chances, colours);
    lines.margins = evenOdds(chances, grid);
  } else {
    const values = request.density === lineDensity ? field : sample(model, request, grid, output);
    if (output === "vote") tintByVote(pixels, values, colours);
    else if (colours.length) tintBySign(pixels, values, colours);
    else tintInside(pixels, values, request.colours[0], model.machines[0].bias);
  }
  return {
    ...lines,
    window: request.window,
    tint: { image: new ImageData(new Uint8ClampedArray(pixels.buffer), grid.width), x: grid.x, y: grid.y },
  };
}

/** The regions and lines of any model over a window, as plain data that `drawRegions` takes. */
export async function paint(model: Model, request: PaintRequest): Promise<Picture> {
  const { tint, ...lines } = compose(model, request);
  return { ...lines, tint: tint && { ...tint, image: await createImageBitmap(tint.image) } };
}

/** The same without a pause. In a worker it is much slower, so it is for the main thread. */
export function paintAtOnce(model: Model, request: PaintRequest): Picture {
  const { tint, ...lines } = compose(model, request);
  if (!tint) return lines;
  const canvas = new OffscreenCanvas(tint.image.width, tint.image.height);
  canvas.getContext("2d")?.putImageData(tint.image, 0, 0);
  return { ...lines, tint: { ...tint, image: canvas.transferToImageBitmap() } };
}
