import { html, nothing } from "lit";
import { withAxes } from "../scene/edits.ts";
import { fitViewport } from "../scene/viewport.ts";
import type { Store } from "../state/store.ts";
import { iconButton } from "../ui/icons.ts";
import { isMovable, ZOOM_STEP, zoom } from "./tools.ts";

function zoomButtons(store: Store) {
  const scene = store.scene.value;
  const fixed = !isMovable(store);
  const swap = () => store.edit((current) => withAxes(current, current.axes.toReversed()));
  const swappable = store.task.value !== "curve" && scene.axes.length === 2 && !store.isLocked("axes");
  return html`${iconButton("plus", "Zoom in", () => zoom(store, 1 / ZOOM_STEP), fixed)}
    ${iconButton("minus", "Zoom out", () => zoom(store, ZOOM_STEP), fixed)}
    ${iconButton("fit", "Fit to the data", () => store.look({ viewport: fitViewport(scene) }), fixed)}
    ${swappable ? iconButton("swap", "Swap the axes", swap) : nothing}`;
}

/** The buttons beside the plot, which change how its points are seen. */
export function plotButtons(store: Store, openTable: () => void) {
  return html`<div class="zoom">
    ${store.shows("viewport") ? zoomButtons(store) : nothing}
    ${store.policy.value.pointTable === false ? nothing : iconButton("table", "Table of points", openTable)}
  </div>`;
}
