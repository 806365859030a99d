import { computed, signal } from "@preact/signals-core";
import { html, nothing } from "lit";
import { setting } from "../../../scene/settings.ts";
import { TUNE_GRID } from "../../../scene/tune-grid.ts";
import type { Store } from "../../../state/store.ts";
import { note } from "../parts/text.ts";
import { type Axis, readValues, SYMBOLS } from "./grid-values.ts";

/** The values to try for each parameter that the model has, and the form in which to type others. */
export function ownGrid(store: Store) {
  const typed = signal<Partial<Record<Axis, number[]>>>({});
  const faults = signal<Partial<Record<Axis, string>>>({});
  const level = computed(() => (store.scene.value.options.type === "nu-classification" ? "nu" : "cost"));
  const uses = (axis: Axis) => Boolean(setting(axis).applies?.(store.scene.value));
  const valuesFor = (axis: Axis): number[] =>
    typed.value[axis] ?? (axis === "degree" ? [store.scene.value.options.degree] : TUNE_GRID[axis]);

  function field(axis: Axis) {
    const change = ({ target }: Event) => {
      const values = readValues(axis, (target as HTMLInputElement).value);
      faults.value = { ...faults.value, [axis]: typeof values === "string" ? values : undefined };
      if (typeof values !== "string")
        typed.value = { ...typed.value, [axis]: values.length ? values : undefined };
    };
    const fault = faults.value[axis];
    return html`<label class="field"><span class="name">${SYMBOLS[axis]}</span>
        <input type="text" aria-label=${`Values of ${SYMBOLS[axis]}`} aria-invalid=${Boolean(fault)} spellcheck="false"
          .value=${valuesFor(axis).join(", ")} @change=${change} /></label>
      ${fault ? html`<p class="help fault" role="alert">${fault}</p>` : nothing}`;
  }

  const form = () => html`<details class="own-grid"><summary>Choose the values to try</summary>
    <div class="stack">${([level.value, ...(["gamma", "degree"] as const).filter(uses)] as Axis[]).map(field)}
      ${note("List numbers, or write a range as in R: 2:5, or 10^(-2:3). An empty box goes back to the usual values.")}</div>
  </details>`;

  return { level, uses, valuesFor, form };
}
