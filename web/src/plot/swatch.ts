import { html, svg } from "lit";
import { CLASS_COLOURS } from "../scene/palette.ts";
import { GLYPH_EXTENT, strokesOf } from "./glyph.ts";

export const classVariable = (group: number) => `var(--class-${(group % CLASS_COLOURS) + 1})`;

/** A point as the plot draws it. Without a group it is grey, and stands for any class. */
export function swatch(group: number | undefined, flags = 0) {
  const own = group === undefined ? "var(--faint)" : classVariable(group);
  const colours = {
    class: own,
    paper: "var(--paper)",
    ink: "var(--ink)",
    muted: "var(--muted)",
    none: "none",
  };
  const box = [-GLYPH_EXTENT, -GLYPH_EXTENT, 2 * GLYPH_EXTENT, 2 * GLYPH_EXTENT].join(" ");
  return html`<svg class="swatch" viewBox=${box} aria-hidden="true">
    ${strokesOf(group ?? 0, flags).map(
      ({ path, fill, stroke, width = 0, dash = [0] }) =>
        svg`<path d=${path} stroke-width=${width} stroke-dasharray=${dash.join(" ")}
          .style=${`fill:${colours[fill ?? "none"]};stroke:${colours[stroke ?? "none"]}`} />`,
    )}
  </svg>`;
}
