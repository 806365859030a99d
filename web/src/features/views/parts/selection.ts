import { html } from "lit";
import { swatch } from "../../../plot/swatch.ts";
import { BOUNDED, FREE } from "../../../scene/marks.ts";
import { during } from "../../../state/live.ts";
import type { Store } from "../../../state/store.ts";
import { numberBox } from "../../../ui/slider.ts";
import type { Conditions } from "./condition-jobs.ts";
import type { Scope } from "./overlay.ts";
import { note } from "./text.ts";

/** The mark for each optimality case. */
export const CASE_FLAGS = [0, FREE, BOUNDED];

/** While a view is open, the point being dragged is the one that it talks about. */
export function selectDragged(scope: Scope): void {
  const { scene, history, selected } = scope.store;
  let before = scene.peek().points;
  during(scope, () => {
    const [earlier, { points }] = [before, scene.value];
    before = points;
    if (points === earlier || points.length !== earlier.length || !history.inGesture.peek()) return;
    const moved = points.findIndex((row, at) => row !== earlier[at]);
    if (moved >= 0 && points.findLastIndex((row, at) => row !== earlier[at]) === moved)
      selected.value = moved;
  });
}

/** The selected point's index in `conditions`, which is −1 if it has no part there; else a support vector's. */
export function focusIn(store: Store, { rows, cases }: Conditions): number {
  const row = store.selected.value;
  if (row !== undefined) return rows.indexOf(row);
  return [1, 2, 0].map((kind) => cases.indexOf(kind)).find((index) => index >= 0) ?? -1;
}

export const groupOf = (store: Store, row: number) => store.plainMarks.peek().group[row] ?? 0;

/** A point's name, which selects it. */
export function rowButton(store: Store, row: number, text: unknown = `Row ${row + 1}`) {
  return html`<button class="quiet point" aria-pressed=${store.selected.value === row}
    @click=${() => (store.selected.value = row)}>${swatch(groupOf(store, row))}${text}</button>`;
}

/** The point that a view talks about, with a box to choose another by its number. */
export function rowChooser(store: Store, conditions: Conditions) {
  const index = focusIn(store, conditions);
  const row = store.selected.value ?? conditions.rows[index];
  const choose = (number: number) => {
    if (store.scene.value.points[number - 1]) store.selected.value = number - 1;
  };
  return html`<div class="row">${swatch(groupOf(store, row), CASE_FLAGS[conditions.cases[index]])}
      <label class="name">Row ${numberBox("Row to inspect", row + 1, choose)}</label>
      ${note(index < 0 ? "This machine was not trained on that row, so it has no α here." : "Click or drag any point.")}</div>`;
}
