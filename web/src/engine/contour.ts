import type { Model } from "../../../wasm/src/types.ts";
import type { Viewport } from "../scene/scene.ts";
import { trace } from "./lines.ts";
import { gridOver, type PaintRequest, sample } from "./paint.ts";
import type { Polyline } from "./picture.ts";

/** A boundary, with the window that it was traced for. */
export interface Lines {
  window: Viewport;
  lines: Polyline[];
}

/** Samples to a CSS pixel. */
const DENSITY = 0.35;

/** Where one machine's f is at a level. */
export function boundaryOf(model: Model, request: PaintRequest, machine = 0, level = 0): Lines {
  if (request.axes[0] < 0) return { window: request.window, lines: [] };
  const grid = gridOver(request, DENSITY);
  const size = grid.width * grid.height;
  const f = sample(model, request, grid, "decision").subarray(machine * size, (machine + 1) * size);
  return { window: request.window, lines: trace(f, grid, level) };
}
