import { computed } from "@preact/signals-core";
import type { Picture } from "../../../engine/picture.ts";
import { halo } from "../../../plot/highlights.ts";
import { type Overlay, PlotCanvas } from "../../../plot/plot-canvas.ts";
import { frameOf } from "../../../scene/frame.ts";
import { rowsNear } from "../../../scene/marks.ts";
import { isDrawn } from "../../../scene/scene.ts";
import { during } from "../../../state/live.ts";
import { flagged } from "../../../state/plotted.ts";
import { sizeOf } from "./chart.ts";
import type { Scope } from "./overlay.ts";
import { requestFor } from "./plot-lines.ts";

export interface Painting {
  picture?: Picture;
  /** By the scene's row. */
  flags?: Uint8Array;
  overlay?: Overlay;
}

const REACH = 12;

/** An empty plot that stands inside a view. */
export function plotBox(label: string) {
  const canvas = new PlotCanvas();
  const element = Object.assign(document.createElement("div"), {
    className: "small-plot",
    role: "img",
    ariaLabel: label,
  });
  element.append(canvas.element);
  return { canvas, element };
}

/** Another model on the scene's points and axes. A click selects a point. */
export function smallPlot(scope: Scope, label: string, painting: () => Painting) {
  const { store } = scope;
  const { canvas, element } = plotBox(label);
  const size = sizeOf(scope, element);
  const viewport = computed(() => store.scene.value.viewport);
  const equal = computed(() => isDrawn(store.scene.value) && store.scene.value.options.scale === false);
  const frame = computed(
    () => size.value && frameOf(viewport.value, size.value.width, size.value.height, equal.value),
  );

  during(scope, () => {
    const [palette, marks, selected] = [store.palette.value, store.plainMarks.value, store.selected.value];
    const { picture, flags, overlay } = painting();
    if (!frame.value || !palette) return;
    const plot = {
      frame: frame.value,
      palette,
      density: store.density.value,
      titles: [],
      picture,
      overlays: [overlay ?? [], selected === undefined ? [] : halo(marks, [selected])].flat(),
    };
    const request = requestAnimationFrame(() =>
      canvas.draw({ ...plot, marks: flags ? flagged(marks, flags, []) : marks }),
    );
    return () => cancelAnimationFrame(request);
  });
  element.onclick = ({ offsetX, offsetY }) => {
    store.selected.value =
      frame.value && rowsNear(frame.value, store.plainMarks.value, offsetX, offsetY, REACH)[0];
  };

  return { element, request: requestFor(store, frame) };
}
