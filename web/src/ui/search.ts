import { html } from "lit";
import { live } from "lit/directives/live.js";

/** The names that contain some text, whatever its case. */
export function matching(names: readonly string[], text: string): string[] {
  const wanted = text.trim().toLowerCase();
  return names.filter((name) => name.toLowerCase().includes(wanted));
}

export function searchBox(label: string, text: string, set: (text: string) => void) {
  return html`<input type="search" aria-label=${label} placeholder=${label} spellcheck="false" .value=${live(text)}
    @input=${({ target }: Event) => set((target as HTMLInputElement).value)} />`;
}
