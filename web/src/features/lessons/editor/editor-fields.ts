// Each box has a default value, which leaves one that has been typed in as it is, caret and all.
import { html, nothing } from "lit";
import { readingsOf } from "../marking/typed-number.ts";
import { prose } from "../prose.ts";

const typed = (set: (text: string) => void) => (event: Event) =>
  set((event.target as HTMLInputElement).value);

export function lineField(label: string, value: string, set: (text: string) => void) {
  return html`<label class="written"><span class="name">${label}</span>
    <input type="text" .defaultValue=${value} @input=${typed(set)} /></label>`;
}

export function linesField(label: string, value: string, set: (text: string) => void, rows = 2) {
  return html`<label class="written"><span class="name">${label}</span>
    <textarea aria-label=${label} rows=${rows} .defaultValue=${value} @input=${typed(set)}></textarea></label>`;
}

/** A line break in a formula would be taken for the start of `\nu`, and has no meaning elsewhere. */
export const oneLine = (text: string) => text.replace(/\s+/g, " ").trim();

/** One paragraph, with a preview once it holds any markup. An empty one is `undefined`. */
export function proseField(label: string, value: string | undefined, set: (text?: string) => void) {
  return html`${linesField(label, value ?? "", (text) => set(oneLine(text) || undefined))}
    ${value && /[$*`]/.test(value) ? html`<p class="proof">${prose(value)}</p>` : nothing}`;
}

/** `undefined` for an empty box. What is not one number is NaN, which the lesson's check then points out. */
export function numberIn(text: string): number | undefined {
  const readings = readingsOf(text);
  if (!text.trim()) return undefined;
  return readings.length === 1 ? readings[0] : Number.NaN;
}

export function shortBox(label: string, value: unknown, set: (text: string) => void, placeholder = "") {
  return html`<input type="text" class="short" aria-label=${label} placeholder=${placeholder} .defaultValue=${String(value ?? "")} @input=${typed(set)} />`;
}

export function numberField(
  label: string,
  value: number | undefined,
  set: (value?: number) => void,
  placeholder = "",
) {
  return html`<label class="field"><span class="name">${label}</span>${shortBox(label, value, (text) => set(numberIn(text)), placeholder)}</label>`;
}
