import { signal } from "@preact/signals-core";
import { extent, tickStep } from "d3-array";
import { html, nothing } from "lit";
import type { Label } from "../../../wasm/src/types.ts";
import { withAxes } from "../scene/edits.ts";
import { hiddenPredictors, sliceRow } from "../scene/plane.ts";
import type { Cell, Scene } from "../scene/scene.ts";
import { isNumeric, levelsOf } from "../scene/table.ts";
import { derive } from "../state/derive.ts";
import type { Store } from "../state/store.ts";
import { select } from "../ui/fields.ts";
import { slider } from "../ui/slider.ts";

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

/** A hidden predictor's levels, or else its range. */
function spanOf(scene: Scene, name: string) {
  const column = scene.columns.indexOf(name);
  if (!isNumeric(scene, column)) return { name, column, levels: levelsOf(scene, column) };
  const [low = 0, high = 1] = extent(scene.points, (row) => row[column] as number | null);
  const step = tickStep(low, high, 100) || 1;
  return {
    name,
    column,
    spec: { label: name, help: "", min: Math.floor(low / step) * step, max: high + step, step },
  };
}

function cut(store: Store, { name, column, levels = [], spec }: ReturnType<typeof spanOf>, centre: Cell[]) {
  const { at } = store.scene.value;
  const locked = store.isLocked("at");
  const set = (value: Label) => store.look({ at: { ...store.scene.value.at, [name]: value } });
  const chosen = Object.hasOwn(at, name) ? at[name] : undefined;
  if (spec)
    return slider(store, spec, Number(chosen ?? (centre[column] as number).toPrecision(4)), set, locked);
  const choices = levels.map((level) => [level, String(level)] as const);
  return select(name, choices, chosen ?? (centre[column] as Label), set, locked);
}

/** A wide table shows this many sliders until the rest are asked for. */
const FIRST_CUTS = 8;

/** What takes a pass over the table is kept until the table changes, and not redone as a slider moves. */
function stateOf(store: Store) {
  const expanded = signal(false);
  const cuts = derive(
    () => {
      const { points, columns, predictors, axes } = store.scene.value;
      return [points, columns, predictors, axes, expanded.value];
    },
    () => {
      const scene = store.scene.value;
      const names = hiddenPredictors(scene).slice(0, expanded.value ? undefined : FIRST_CUTS);
      const centre = sliceRow({ ...scene, predictors: names, at: {} });
      return { spans: names.map((name) => spanOf(scene, name)), centre };
    },
  );
  return { expanded, cuts };
}

const states = new WeakMap<Store, ReturnType<typeof stateOf>>();

function cutControls(store: Store, hidden: number) {
  const state = states.get(store) ?? stateOf(store);
  states.set(store, state);
  const { spans, centre } = state.cuts.value;
  const toggle = () => (state.expanded.value = !state.expanded.value);
  return html`${spans.map((span) => cut(store, span, centre))}
    ${
      hidden > FIRST_CUTS
        ? html`<button @click=${toggle}>${state.expanded.value ? "Show fewer" : `Show all ${hidden}`}</button>`
        : nothing
    }`;
}

/** Where the plot cuts through a model that has more predictors than the plot has axes. */
export function slicePanel(store: Store) {
  const scene = store.scene.value;
  const hidden = hiddenPredictors(scene).length;
  if (!hidden || !(store.shows("axes") || store.shows("at"))) return nothing;
  return html`<section class="slice" aria-label="Slice">
    <p class="help"><b>The plot is a slice.</b> The model uses all ${scene.predictors.length} predictors, so a point
      off the slice may be right in a region of another colour.</p>
    ${store.shows("axes") ? [axisChoice(store, 0), axisChoice(store, 1)] : nothing}
    ${store.shows("at") ? cutControls(store, hidden) : nothing}
  </section>`;
}
