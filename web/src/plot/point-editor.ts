import { html, nothing } from "lit";
import type { Label } from "../../../wasm/src/types.ts";
import { relabelPoints, removePoints, replacePoint } from "../scene/edits.ts";
import { axisColumns } from "../scene/plane.ts";
import type { Store } from "../state/store.ts";
import { select } from "../ui/fields.ts";
import { iconButton } from "../ui/icons.ts";
import { numberBox } from "../ui/slider.ts";

/** The selected point's coordinates and class, to read or to type over. */
export function pointEditor(store: Store) {
  const scene = store.scene.value;
  const index = store.selected.value;
  const row = index === undefined ? undefined : scene.points[index];
  if (index === undefined || !row || !store.editable.value) return undefined;
  const coordinate = (column: number) => {
    const set = (value: number) =>
      store.editPoints((current) => replacePoint(current, index, row.with(column, value)));
    const name = scene.columns[column];
    return html`<span class="field"><span class="name">${name}</span>
      ${numberBox(`${name} of the point`, row[column] as number, set)}</span>`;
  };
  const choices = scene.classes.map((label) => [label, String(label)] as const);
  const label = row[scene.columns.indexOf(scene.target as string)] as Label;
  const relabel = (next: Label) => store.editPoints((current) => relabelPoints(current, [index], next));
  return html`<div class="point-editor" role="group" aria-label="Selected point">
    <b>Row ${index + 1}</b>
    ${axisColumns(scene)
      .filter((column) => column >= 0)
      .map(coordinate)}
    ${store.task.value === "classify" ? select("Class", choices, label, relabel) : nothing}
    ${iconButton("clear", "Delete the point", () => store.editPoints((current) => removePoints(current, [index])))}
    ${iconButton("close", "Deselect", () => (store.selected.value = undefined))}
  </div>`;
}
