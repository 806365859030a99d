import { html, nothing } from "lit";
import { classVariable } from "../../../plot/swatch.ts";
import type { ControlKey } from "../../../scene/controls.ts";
import type { Scene } from "../../../scene/scene.ts";
import type { Answer } from "../../../state/live.ts";
import type { Store } from "../../../state/store.ts";
import { percent, rounded } from "../../../ui/format.ts";
import { formula } from "../../../ui/formula.ts";

/** Inline mathematics, as a template tag. */
export const tex = (strings: TemplateStringsArray, ...values: unknown[]) =>
  formula(String.raw(strings, ...values));

/** A formula on a line of its own. It may break between its parts. */
export const equation = (...parts: unknown[]) => html`<p class="equation">${parts}</p>`;

/** The symbol for what multiplies a support vector's K in f. */
export const coefficientTex = (store: Store) =>
  store.task.value === "classify" ? "\\alpha_n y_n" : "\\beta_n";

/** Three decimals for numbers near 1, so that columns line up and rounding noise reads as 0. */
export function decimal(value: number, places = 3): string {
  if (Math.abs(value) >= 1000) return rounded(value, places + 1);
  return (Number(value.toFixed(places)) || 0).toFixed(places).replace("-", "−");
}

/** A share that is wrong, or a regression's mean squared error. */
export const errorText = (store: Store, error: number) =>
  store.task.value === "curve" ? rounded(error) : percent(error);

export const signed = (value: number) => (value > 0 ? "+" : "") + decimal(value);

export const note = (text: unknown) => html`<p class="help">${text}</p>`;

/** Words after a sample of the colour that they name. */
export const key = (hue: number, text: string, look: "solid" | "hollow" | "dashed" = "solid") =>
  html`<span class="key ${look}" .style=${`--colour:${classVariable(hue)}`}>${text}</span>`;

export const figures = (...items: [value: string, caption: unknown][]) =>
  html`<dl class="numbers">
    ${items.map(([value, caption]) => html`<div><dt>${caption}</dt><dd>${value}</dd></div>`)}
  </dl>`;

export const part = (title: unknown, ...content: unknown[]) =>
  html`<div class="part"><h3>${title}</h3>${content}</div>`;

/** Buttons of which one is pressed. */
export function choices<T>(
  label: string,
  all: readonly (readonly [T, unknown])[],
  chosen: T,
  set: (value: T) => void,
) {
  return html`<div class="segments" role="group" aria-label=${label}>
    ${all.map(
      ([value, text]) =>
        html`<button aria-pressed=${value === chosen} @click=${() => set(value)}>${text}</button>`,
    )}
  </div>`;
}

/** What stands in for an answer that has no value. */
export function absent(store: Store, { failure }: Answer<unknown>) {
  const text = store.shown.value?.failure
    ? "There is no model to look into yet. The note under the plot says why."
    : "Working…";
  return vacant(failure ?? text);
}

/** Says why a view has nothing to show, with any step that would change that. */
export const vacant = (text: unknown, action: unknown = nothing) =>
  html`<div class="vacant"><p>${text}</p>${action}</div>`;

/** A button for an edit, if the visitor has the control that makes it. */
export const offer = (store: Store, key: ControlKey, label: string, change: (scene: Scene) => Scene) =>
  store.allows(key) ? html`<button @click=${() => store.edit(change)}>${label}</button>` : nothing;

/** A table of figures. Each row begins with its name, and the last `totals` rows stand under a rule. */
export function ledger(label: string, heads: unknown[], rows: unknown[][], totals = 0) {
  const line = ([name, ...cells]: unknown[]) =>
    html`<tr><th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`;
  const body = rows.length - totals;
  return html`<table class="ledger" aria-label=${label}>
    <thead><tr><td></td>${heads.map((head) => html`<th scope="col">${head}</th>`)}</tr></thead>
    <tbody>${rows.slice(0, body).map(line)}</tbody>
    ${totals ? html`<tfoot>${rows.slice(body).map(line)}</tfoot>` : nothing}
  </table>`;
}

export const INDEFINITE = "This kernel is not an inner product, so no transform Φ lies behind it.";

export const NOT_UNIQUE =
  "α is not unique here: the points on the margin could share it out differently, and give the very same f.";
