import { extent, tickStep } from "d3-array";
import { html, nothing } from "lit";
import type { Label } from "../../../wasm/src/types.ts";
import { withAxes } from "../scene/edits.ts";
import { hiddenPredictors, sliceRow } from "../scene/plane.ts";
import type { Cell } from "../scene/scene.ts";
import { isNumeric, levelsOf } from "../scene/table.ts";
import type { Store } from "../state/store.ts";
import { select } from "./controls.ts";
import { slider } from "./slider.ts";

function axisChoice(store: Store, axis: number) {
  const scene = store.scene.value;
  const names = store.data.value.features.filter(({ level }) => level === undefined).map(({ name }) => name);
  if (!names.includes(scene.axes[axis])) return nothing;
  const choose = (name: string) => {
    const axes = scene.axes.map((other) => (other === name ? scene.axes[axis] : other)).with(axis, name);
    store.edit((current) => withAxes(current, axes));
  };
  const choices = names.map((name) => [name, name] as const);
  return select(axis ? "Vertical" : "Horizontal", choices, scene.axes[axis], choose, store.isLocked("axes"));
}

function cut(store: Store, name: string, slice: Cell[]) {
  const scene = store.scene.value;
  const column = scene.columns.indexOf(name);
  const locked = store.isLocked("at");
  const set = (value: Label) => store.amend({ at: { ...store.scene.value.at, [name]: value } });
  if (!isNumeric(scene, column)) {
    const choices = levelsOf(scene, column).map((level) => [level, String(level)] as const);
    return select(name, choices, slice[column] as Label, set, locked);
  }
  const [low = 0, high = 1] = extent(scene.points, (row) => row[column] as number | null);
  const step = tickStep(low, high, 100) || 1;
  const spec = { label: name, help: "", min: Math.floor(low / step) * step, max: high + step, step };
  const value = slice[column] as number;
  return slider(
    store,
    spec,
    Object.hasOwn(scene.at, name) ? value : Number(value.toPrecision(4)),
    set,
    locked,
  );
}

/** Sliders for a wide table stop here; `at` in a scene or a link can still set the rest. */
const MOST_CUTS = 24;

/** Where the plot cuts through a model that has more predictors than the plot has axes. */
export function slicePanel(store: Store) {
  const scene = store.scene.value;
  const hidden = hiddenPredictors(scene);
  if (!hidden.length || !(store.shows("axes") || store.shows("at"))) return nothing;
  const slice = sliceRow(scene);
  return html`<section class="slice" aria-label="Slice">
    <p class="help"><b>The plot is a slice.</b> The model uses all ${scene.predictors.length} predictors, so a point
      off the slice may be right in a region of another colour.</p>
    ${store.shows("axes") ? [axisChoice(store, 0), axisChoice(store, 1)] : nothing}
    ${store.shows("at") ? hidden.slice(0, MOST_CUTS).map((name) => cut(store, name, slice)) : nothing}
  </section>`;
}
