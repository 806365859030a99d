import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { Slider } from "../scene/settings.ts";
import type { Store } from "../state/store.ts";
import { formula } from "./formula.ts";

/** The stops within each power of ten, about evenly spaced on a logarithmic scale. */
const STOPS = [1, 1.2, 1.5, 1.7, 2, 2.5, 3, 4, 5, 6, 7, 8];

const logPosition = (value: number) => {
  const power = Math.floor(Math.log10(value));
  return power * STOPS.length + STOPS.findLastIndex((stop) => stop <= (1.0001 * value) / 10 ** power);
};

const logValue = (position: number) => {
  const power = Math.floor(position / STOPS.length);
  return Number(`${STOPS[position - power * STOPS.length]}e${power}`);
};

/** A number that nobody typed, such as 1/6, would be cut off in its box. */
const shortened = (value: number) =>
  Number(value.toPrecision(9)) === Number(value.toPrecision(12)) ? value : Number(value.toPrecision(4));

/** Sets a number box only when its value differs, so that a repaint never disturbs typing. */
export function numberBox(label: string, value: number, set: (value: number) => void, disabled = false) {
  const text = Number.isFinite(value) ? String(Number(value.toPrecision(12))) : "";
  const change = ({ target }: Event) => {
    const box = target as HTMLInputElement;
    const typed = box.valueAsNumber;
    // If the number is refused, nothing is rendered anew, and the box must not go on showing it.
    box.value = text;
    if (Number.isFinite(typed)) set(typed);
  };
  return html`<input type="number" step="any" aria-label=${label} placeholder=${value === Infinity ? "∞" : ""}
    .value=${text} ?disabled=${disabled} @change=${change} />`;
}

/** In CSS pixels. A browser takes a finger for scrolling before it has strayed this far. */
const SLOP = 16;

/** A finger on a slider that may yet turn out to be scrolling: where it came down, and the position that it asks for. */
let finger: { from: number; at?: number } | undefined;

function press({ pointerType, clientX }: PointerEvent): void {
  finger = pointerType === "touch" ? { from: clientX } : undefined;
}

/** A labelled range with a number box. One drag is one step of undo. */
export function slider(
  store: Store,
  spec: Slider,
  value: number,
  set: (value: number) => void,
  disabled = false,
) {
  const { label, symbol, help, step } = spec;
  const [min, max, position] = [spec.min, spec.max, Math.min(value, spec.max)].map((each) =>
    step ? each : logPosition(each),
  );
  const slideTo = (at: number) => {
    store.history.begin();
    set(step ? at : logValue(at));
  };
  const slide = ({ target }: Event) => {
    const range = target as HTMLInputElement;
    if (!finger) return slideTo(range.valueAsNumber);
    finger.at = range.valueAsNumber;
    range.valueAsNumber = position;
  };
  /** Applies a finger's position, once it has moved along the slider or been lifted, and so is not scrolling. */
  const decide = ({ type, clientX }: PointerEvent) => {
    if (!finger || (type === "pointermove" && Math.abs(clientX - finger.from) < SLOP)) return;
    if (type !== "pointercancel" && finger.at !== undefined) slideTo(finger.at);
    finger = undefined;
  };
  const end = () => store.history.end();
  const lift = (event: PointerEvent) => {
    decide(event);
    end();
  };
  const filled = Math.max(0, (position - min) / (max - min));
  const decades = step ? 0 : Math.log10(spec.max / spec.min);
  return html`<div class="slider">
    <span class="name">${symbol ? html`${formula(symbol)}<code>${label}</code>` : label}</span>
    ${numberBox(`${label} value`, shortened(value), set, disabled)}
    <input type="range" class=${decades ? "decades" : ""} aria-label=${label} aria-valuetext=${value}
      min=${min} max=${max} step=${step ?? 1} .value=${live(String(position))} ?disabled=${disabled}
      .style=${`--filled:${filled};--decades:${decades}`}
      @input=${slide} @change=${end} @blur=${end}
      @pointerdown=${press} @pointermove=${decide} @pointerup=${lift} @pointercancel=${lift} />
    ${help ? html`<p class="help">${help}</p>` : nothing}
  </div>`;
}
