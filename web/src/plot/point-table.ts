import { signal } from "@preact/signals-core";
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { addPoints, removePoints, replacePoint } from "../scene/edits.ts";
import { BOUNDED, FREE, HELD_OUT, WRONG } from "../scene/marks.ts";
import type { Cell } from "../scene/scene.ts";
import { columnOf, isNumeric } from "../scene/table.ts";
import type { Store } from "../state/store.ts";
import { select } from "../ui/fields.ts";
import { count } from "../ui/format.ts";
import { iconButton } from "../ui/icons.ts";
import { modal } from "../ui/modal.ts";
import { matching, searchBox } from "../ui/search.ts";
import { numberBox } from "../ui/slider.ts";
import { cursorOf } from "./keys.ts";

const PAGE = 15;
/** A wider table shows this many of its columns: the target, the axes, and the first that a search finds. */
const MOST_COLUMNS = 30;

function roleOf(store: Store, row: number): string {
  const { x, flags } = store.marks.value;
  if (Number.isNaN(x[row])) return "left out";
  const wrong = store.task.value === "outliers" ? "outlier" : "misclassified";
  const names = {
    [FREE]: "support vector",
    [BOUNDED]: "support vector at its bound",
    [WRONG]: wrong,
    [HELD_OUT]: "held out",
  };
  return Object.entries(names)
    .flatMap(([flag, name]) => (flags[row] & Number(flag) ? name : []))
    .join(", ");
}

function cell(store: Store, row: number, column: number, numeric: boolean) {
  const { points, columns, target, classes } = store.scene.value;
  const value = points[row][column];
  if (!store.editable.value || typeof value === "boolean") return String(value ?? "missing");
  const name = `${columns[column]} of row ${row + 1}`;
  const set = (next: Cell) =>
    store.editPoints((scene) => replacePoint(scene, row, scene.points[row].with(column, next)));
  if (columns[column] === target && store.task.value === "classify") {
    const labels = value === null ? [null, ...classes] : classes;
    return select<Cell>(
      name,
      labels.map((label) => [label, String(label ?? "missing")]),
      value,
      set,
    );
  }
  if (numeric) return numberBox(name, (value as number | null) ?? Number.NaN, set);
  return html`<input aria-label=${name} .value=${live(value ?? "")}
    @change=${(event: Event) => set((event.target as HTMLInputElement).value || null)} />`;
}

/** The points as a table, a page at a time: the plot's equal for a screen reader. */
export function pointTable(store: Store) {
  const open = signal(false);
  const wanted = signal(0);
  const search = signal("");

  const content = () => {
    const scene = store.scene.value;
    const total = scene.points.length;
    const last = Math.max(0, Math.ceil(total / PAGE) - 1);
    const page = Math.max(0, Math.min(wanted.value, last));
    const rows = Array.from({ length: Math.min(PAGE, total - page * PAGE) }, (_, at) => page * PAGE + at);
    const isWide = scene.columns.length > MOST_COLUMNS;
    const names = isWide
      ? [...new Set([scene.target ?? "", ...scene.axes, ...matching(scene.columns, search.value)])]
          .filter((name) => columnOf(scene, name) >= 0)
          .slice(0, MOST_COLUMNS)
      : scene.columns;
    const columns = names.map((name) => columnOf(scene, name));
    const editable = store.editable.value;
    const add = () => {
      store.editPoints((current) => addPoints(current, [cursorOf(store)], store.label.value));
      wanted.value = Math.floor(total / PAGE);
    };
    const remove = (row: number) => (event: Event) => {
      // The last row's button goes with it, and would take the focus along.
      if (row === total - 1) (event.target as Element).closest<HTMLElement>(".rows")?.focus();
      store.editPoints((current) => removePoints(current, [row]));
    };
    const range = total
      ? `Rows ${count(rows[0] + 1)} to ${count(rows[0] + rows.length)} of ${count(total)}`
      : "No points";
    return html`${isWide ? searchBox(`Find one of the ${count(scene.columns.length)} columns`, search.value, (text) => (search.value = text)) : nothing}
      <div class="rows" role="group" aria-label="Rows" tabindex="0"><table aria-label="Points">
        <thead><tr>
          ${["Row", ...names, "In the model"].map((name) => html`<th scope="col">${name}</th>`)}
          ${editable ? html`<th scope="col"><span class="unseen">Delete</span></th>` : nothing}
        </tr></thead>
        <tbody>${rows.map(
          (row) => html`<tr><th scope="row">${row + 1}</th>
            ${columns.map((column) => html`<td>${cell(store, row, column, isNumeric(scene, column))}</td>`)}
            <td class="help">${roleOf(store, row)}</td>
            ${editable ? html`<td>${iconButton("clear", `Delete row ${row + 1}`, remove(row))}</td>` : nothing}</tr>`,
        )}</tbody>
      </table></div>
      <div class="row">
        <output class="help">${range}</output>
        <button aria-disabled=${page === 0} @click=${() => (wanted.value = page - 1)}>Previous</button>
        <button aria-disabled=${page === last} @click=${() => (wanted.value = page + 1)}>Next</button>
        ${editable ? html`<button class="primary" @click=${add}>Add a row</button>` : nothing}
      </div>`;
  };

  return {
    open() {
      wanted.value = Math.floor((store.selected.value ?? 0) / PAGE);
      open.value = true;
    },
    render: () => modal(open, "Table of points", "point-table", content),
  };
}
