import type { Viewport } from "../scene/scene.ts";

/** x and y by turns, in the data's units. */
export type Polyline = Float64Array;

/** A model's regions and lines. */
export interface Picture {
  /** What it was painted for. Its lines run on outside this, and must be clipped to it. */
  window: Viewport;
  tint?: Viewport & { image: ImageBitmap };
  /** f = 0, the borders between classes, or a regression's curve. */
  boundary: Polyline[];
  /** f = ±1, or even odds where the shading is by probability, or the lower and upper edges, by turns, of a tube. */
  margins: Polyline[];
  tube?: boolean;
  /** Whether it is a draft, which a sharp picture will replace once things come to rest. */
  moving?: boolean;
}
