import { strokesOf } from "../../plot/glyph.ts";
import { classColour, type Palette } from "../../scene/palette.ts";
import { type Mark, type Outline, rgb } from "./figure.ts";

const GREY = "rgb(160,168,182)";

/** A mark of radius 1 about the origin, in a palette's colours. */
export function outlinesOf({ group, flags }: Mark, palette: Palette): Outline[] {
  const colours = { ...palette, class: group === undefined ? GREY : rgb(classColour(palette, group)) };
  return strokesOf(group ?? 0, flags).map(({ fill, stroke, ...rest }) => ({
    ...rest,
    fill: fill && colours[fill],
    stroke: stroke && colours[stroke],
  }));
}
