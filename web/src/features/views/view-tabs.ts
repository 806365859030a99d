import { type ReadonlySignal, signal } from "@preact/signals-core";
import { html, nothing } from "lit";
import { controlOf, VIEW_NAMES, type ViewName } from "../../scene/controls.ts";
import { during, type Scope } from "../../state/live.ts";
import { icon } from "../../ui/icons.ts";
import type { View } from "./view.ts";
import { VIEWS } from "./view-list.ts";

const GROUPS: [View["group"], string][] = [
  ["does", "What the model does"],
  ["found", "How it is found"],
  ["good", "Whether it is any good"],
];

/** Up to this many views need no grouping. */
const FEW = 4;

/** The row of views. It shows three questions, and one of them at a time unfolds into its views. */
export function viewTabs(
  scope: Scope,
  open: ReadonlySignal<ViewName | undefined>,
  toggle: (view: ViewName) => void,
) {
  const { store } = scope;
  const unfolded = signal<View["group"] | undefined>(undefined);
  during(scope, () => {
    if (open.value) unfolded.value = VIEWS[open.value].group;
  });

  // These views all work on the helpers, which can start while the visitor chooses one.
  during(scope, () => {
    if (unfolded.value === "good") store.engine.value?.prepareHelpers();
  });

  const tab = (view: ViewName) => html`<button class="quiet tab" aria-expanded=${open.value === view}
    ?disabled=${store.isLocked("view")} @click=${() => toggle(view)}>${VIEWS[view].title}</button>`;

  function group(name: View["group"], title: string, views: ViewName[]) {
    if (!views.length) return nothing;
    const shown = unfolded.value === name;
    return html`<div class="view-group ${shown ? "unfolded" : ""}">
      <button class="quiet question" aria-expanded=${shown} @click=${() => (unfolded.value = shown ? undefined : name)}>
        <span>${title}</span>${icon("chevron")}</button>
      ${shown ? views.map(tab) : nothing}
    </div>`;
  }

  return () => {
    const listed = VIEW_NAMES.filter((view) => store.shows(controlOf(view)));
    if (!listed.length) return nothing;
    const within = (name?: View["group"]) => listed.filter((view) => VIEWS[view].group === name);
    return html`<div class="view-tabs ${within(unfolded.value).length ? "narrowed" : ""}" role="group" aria-label="Views">
      ${listed.length <= FEW ? listed.map(tab) : GROUPS.map(([name, title]) => group(name, title, within(name)))}
    </div>`;
  };
}
