import { html } from "lit";
import { live } from "lit/directives/live.js";

export function checkbox(
  label: unknown,
  checked: boolean,
  set: (checked: boolean) => void,
  disabled = false,
) {
  const change = ({ target }: Event) => set((target as HTMLInputElement).checked);
  return html`<label class="check">
    <input type="checkbox" .checked=${live(checked)} ?disabled=${disabled} @change=${change} />${label}
  </label>`;
}

/** A row of buttons, one for each `[value, text]`, of which the chosen one is pressed. */
export function segments<T>(
  label: string,
  choices: readonly (readonly [T, string])[],
  chosen: T,
  set: (value: T) => void,
) {
  return html`<div class="segments" role="group" aria-label=${label}>
    ${choices.map(([value, text]) => html`<button aria-pressed=${value === chosen} @click=${() => set(value)}>${text}</button>`)}
  </div>`;
}

/** A labelled list of `[value, text]` choices. */
export function select<T>(
  label: string,
  choices: readonly (readonly [T, string])[],
  chosen: T,
  set: (value: T) => void,
  disabled = false,
) {
  const change = ({ target }: Event) => {
    const list = target as HTMLSelectElement;
    const [value] = choices[list.selectedIndex];
    // If the choice is refused, the list must go back to showing the truth.
    list.selectedIndex = choices.findIndex(([each]) => each === chosen);
    set(value);
  };
  return html`<label class="field">
    <span class="name">${label}</span>
    <select aria-label=${label} ?disabled=${disabled} @change=${change}>
      ${choices.map(([value, text]) => html`<option .selected=${live(value === chosen)}>${text}</option>`)}
    </select>
  </label>`;
}
