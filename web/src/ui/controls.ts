import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { regenerate } from "../scene/edits.ts";
import { withOptions } from "../scene/scene.ts";
import { checkScene } from "../scene/schema.ts";
import { type SettingKey, type Slider, setting, settingOf } from "../scene/settings.ts";
import type { Store } from "../state/store.ts";
import { slider } from "./slider.ts";

/** Whether a setting has a control now: it must matter to the scene, and not be hidden. */
export function offered(store: Store, key: SettingKey): boolean {
  return store.shows(key) && Boolean(setting(key).applies?.(store.scene.value));
}

/** Sets one setting, under the same rules as a link. */
export function setSetting(store: Store, key: SettingKey, value: unknown): void {
  const change = { [key]: value };
  store.edit((scene) => {
    checkScene(setting(key).option ? { options: change } : change);
    if (setting(key).option) return withOptions(scene, change);
    return key === "size" || key === "noise" ? regenerate(scene, change) : { ...scene, ...change };
  });
}

export function settingSlider(store: Store, key: SettingKey) {
  if (!offered(store, key)) return nothing;
  const value = settingOf(store.scene.value, key) as number;
  const set = (next: number) => setSetting(store, key, next);
  return slider(store, setting(key).slider as Slider, value, set, store.isLocked(key));
}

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
