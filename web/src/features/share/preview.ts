import type { Signal } from "@preact/signals-core";
import { html } from "lit";
import { guard } from "lit/directives/guard.js";
import { ref } from "lit/directives/ref.js";
import { POLICY_KEYS } from "../../scene/parts.ts";
import { type Scene, toJSON } from "../../scene/scene.ts";
import { segments } from "../../ui/fields.ts";

/** In pixels. */
export const WIDTHS = { phone: 360, column: 800, slide: 1280 };

const CHOICES = [
  [WIDTHS.phone, "Phone"],
  [WIDTHS.column, "Course page"],
  [WIDTHS.slide, "Slide"],
] as const;

/** The preview is laid out at its real width, and then shrunk if its box is narrower. */
function measure(box?: Element): void {
  if (!(box instanceof HTMLElement)) return;
  new ResizeObserver(() => box.style.setProperty("--room", String(box.clientWidth))).observe(box);
}

/** The host page must not mistake the preview's events for its own playground's. */
const keep = (event: Event) => event.stopPropagation();

/** An element keeps whatever policy a new scene leaves out, so each part of it is stated. */
const stated = (scene: Scene) => ({
  ...toJSON(scene),
  // As in the link, or the preview would say that its table is unsaved.
  private: undefined,
  ...Object.fromEntries(POLICY_KEYS.map((key) => [key, scene[key] ?? null])),
});

export function preview(scene: Scene, width: Signal<number>, height: number) {
  return html`<div class="previewing stack">
    <div class="row">
      ${segments("Preview as", CHOICES, width.value, (next) => (width.value = next))}
      <span class="help">${width.value} × ${height} pixels</span>
    </div>
    <div class="preview" role="img" aria-label="Preview" ${ref(measure)}>
      <div .style=${`--width:${width.value};--height:${height}`}>
        <svm-playground inert .scene=${guard([scene], () => stated(scene))}
          @svm-trained=${keep} @svm-error=${keep} @svm-task=${keep}></svm-playground>
      </div>
    </div>
  </div>`;
}
