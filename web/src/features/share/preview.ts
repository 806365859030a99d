import { html } from "lit";
import { guard } from "lit/directives/guard.js";
import { ref } from "lit/directives/ref.js";
import { type Scene, toJSON } from "../../scene/scene.ts";

/** The preview is laid out as wide as a course page's column, and then scaled to fit its box. */
const WIDTH = 960;

function fitInto(box?: Element): void {
  if (!(box instanceof HTMLElement)) return;
  new ResizeObserver(() => box.style.setProperty("--fit", String(box.clientWidth / WIDTH))).observe(box);
}

/** The host page must not mistake the preview's events for its own playground's. */
const keep = (event: Event) => event.stopPropagation();

export function preview(scene: Scene, height: number) {
  return html`<div class="preview" role="img" aria-label="Preview" ${ref(fitInto)}>
    <div .style=${`aspect-ratio:${WIDTH}/${height}`}></div>
    <svm-playground inert .style=${`width:${WIDTH}px;--svm-height:${height}px`} .scene=${guard([scene], () => toJSON(scene))}
      @svm-trained=${keep} @svm-error=${keep} @svm-task=${keep}></svm-playground>
  </div>`;
}
