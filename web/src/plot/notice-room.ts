import { html, nothing } from "lit";
import { draftsOf } from "../state/formula-drafts.ts";
import { SKETCH_ROWS } from "../state/sketch.ts";
import type { Store } from "../state/store.ts";
import { count } from "../ui/format.ts";
import { iconButton } from "../ui/icons.ts";
import { adviceFor } from "./advice.ts";
import { caption, keyHelp } from "./caption.ts";
import { pointEditor } from "./point-editor.ts";

function alert(store: Store) {
  if (!store.alert.value) return undefined;
  return html`<div class="notice alert" role="alert"><p tabindex="0">${store.alert.value}</p>
    ${iconButton("close", "Dismiss", () => (store.alert.value = undefined))}</div>`;
}

function unfinished(store: Store) {
  const drafts = draftsOf(store);
  const key = drafts.unfinished.value;
  if (!key || !store.shown.value?.fit) return undefined;
  return html`<div class="notice" role="status">
    <p tabindex="0"><b>The ${key} is unfinished.</b> The faded picture is of the last complete ${key}.</p>
    <div class="remedies"><button @click=${() => drafts.discard(key)}>Go back to it</button></div>
  </div>`;
}

function progress(store: Store) {
  const fraction = store.training.progress.value;
  const sketch = store.training.sketched.value ? `A sketch from ${count(SKETCH_ROWS)} of the points.` : "";
  if (fraction === undefined) return sketch ? html`<div class="training"><b>${sketch}</b></div>` : undefined;
  return html`<div class="training"><b>${sketch} Training</b><progress aria-label="Training" value=${fraction}></progress>
    <button @click=${() => store.training.cancel()}>Cancel</button></div>`;
}

function notice(store: Store) {
  const advice = store.shown.value && adviceFor(store, store.shown.value);
  if (!advice) return undefined;
  const buttons = advice.actions.map(([label, run]) => html`<button @click=${run}>${label}</button>`);
  return html`<div class="notice" role="status">
    <p tabindex="0"><b>${advice.title}</b> ${advice.text}</p><div class="remedies">${buttons}</div>
  </div>`;
}

/**
 * The room under the plot, whose height never changes, so that the plot stays still under a finger. It holds the
 * most pressing of: an alert, an unfinished formula, the selected point, why there is no model, the keys, and the caption.
 */
export function noticeRoom(store: Store, welcome: unknown) {
  const training = progress(store);
  const pressing =
    alert(store) ?? unfinished(store) ?? pointEditor(store) ?? (training ? nothing : notice(store));
  const keys = !pressing && store.keyboard.value;
  return html`<div class="notice-room" tabindex="-1">
    ${pressing ?? (keys ? nothing : caption(store, welcome))}${keyHelp(store, keys)}${training}
  </div>`;
}
