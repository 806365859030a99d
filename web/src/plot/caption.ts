import { html, nothing } from "lit";
import { isDrawn } from "../scene/scene.ts";
import type { Store } from "../state/store.ts";
import type { Tool } from "../state/workbench.ts";
import { KEY_HELP } from "./keys.ts";
import { switchesOf } from "./switches.ts";

/** What each tool does with a mouse, and with a finger where that differs. */
export const TOOL_HINTS: Record<Tool, [mouse: string, finger?: string]> = {
  point: [
    "Click to add a point, or drag one. Shift-click adds the next class.",
    "Tap to add a point, or drag one.",
  ],
  spray: ["Hold and drag to spray a cloud."],
  move: ["Drag a point, or drag the background to pan."],
  erase: ["Brush points away."],
  relabel: ["Brush points into the chosen class."],
};

const PICTURES = {
  classify: "A support vector machine learnt this boundary from the points.",
  outliers: "A support vector machine drew this boundary round most of the points.",
  curve: "A support vector machine fitted this curve to the points.",
};

/** The plot's description, which is also shown while the keyboard is in use there. */
export function keyHelp(store: Store, shown: boolean) {
  const usable = KEY_HELP.filter(([, , edits]) => !edits || store.editable.value);
  return html`<p id="key-help" class=${shown ? "key-help help" : ""} ?hidden=${!shown}>
    ${usable.map(([keys, action]) => html`<span><kbd>${keys}</kbd> ${action}</span> `)}</p>`;
}

function hint(store: Store, brief: boolean) {
  const [mouse, finger = mouse] = TOOL_HINTS[store.tool.value];
  const firstSentence = (text: string) => (brief ? text.replace(/(?<=\.) .*/, "") : text);
  return html`<span class="mouse">${firstSentence(mouse)}</span>
    <span class="finger">${store.awake.value ? finger : "Tap to start drawing."}</span>`;
}

/** One line on what the picture is and what to do with it. `welcome` joins it until the first edit. */
export function caption(store: Store, welcome: unknown) {
  const { history, scene, editable, task } = store;
  const remark = switchesOf(store).remark.value?.();
  if (remark) return html`<div class="caption">${remark}</div>`;
  const untouched = !history.canUndo.value && !history.canRedo.value;
  const introducing = !scene.value.lesson && (untouched || !editable.value);
  const inviting = editable.value && (isDrawn(scene.value) || !introducing);
  return html`<div class="caption">
    <p>${introducing ? html`<b>${PICTURES[task.value]}</b>` : nothing}
      ${inviting ? hint(store, introducing) : nothing}
      ${editable.value || store.awake.value ? nothing : html`<span class="finger">Tap to use the controls.</span>`}</p>
    ${introducing ? welcome : nothing}
  </div>`;
}
