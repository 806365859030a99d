import { html, nothing } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { ref } from "lit/directives/ref.js";
import type { Slot } from "../features/feature.ts";
import { legend } from "../panels/legend.ts";
import { modelPanel } from "../panels/model-panel.ts";
import { morePanel } from "../panels/more-panel.ts";
import { transformPanel } from "../panels/own-kernel.ts";
import { readout } from "../panels/readout.ts";
import { slicePanel } from "../panels/slice-panel.ts";
import { tally } from "../panels/tally.ts";
import { toolbar } from "../panels/toolbar.ts";
import type { MainPlot } from "../plot/main-plot.ts";
import { DATASETS } from "../scene/datasets.ts";
import type { Store } from "../state/store.ts";
import { keepFocusWithin } from "../ui/keep-focus.ts";
import { closeOtherMenus } from "../ui/menu.ts";
import { watch } from "../ui/watch.ts";
import { classifyContents } from "./contents.ts";
import { afterClick, routeKey } from "./host-keys.ts";

const LOGO = html`<svg class="logo" viewBox="0 0 24 24" aria-hidden="true">
  <circle cx="6" cy="7" r="3.6" /><path class="other" d="M18 13l4.4 7.6h-8.8z" /><path class="line" d="M3 21C13 19 10 5 21 3" />
</svg>`;

function credit(store: Store) {
  const text = DATASETS[store.scene.value.dataset ?? ""]?.credit;
  return text ? html`<p class="help credit">${text}</p>` : nothing;
}

const prepared = new WeakSet<Element>();

/** Lit calls this again whenever the element returns to a document. */
function prepare(app?: Element): void {
  if (!app || prepared.has(app)) return;
  prepared.add(app);
  classifyContents(app);
  keepFocusWithin(app);
}

export function layout(store: Store, plot: MainPlot, slot: (name: Slot) => unknown) {
  const part = (template: (store: Store) => unknown) => watch(() => template(store));
  // A phone has room under the plot for one of the two, and there the legend makes way for the counts.
  const tallied = () => plot.stacked.value && store.shows("readout");
  const beneath = part(() => (tallied() ? tally(store) : legend(store)));
  const results = () => readout(store, tallied());
  const movedLegend = () => (tallied() ? legend(store) : nothing);
  return html`<div class="screen"><div class="app ${classMap({ present: store.presenting.value })}" tabindex="-1" ${ref(prepare)} data-theme=${store.theme.value ?? nothing}
    data-awake=${watch(() => store.awake.value)}
    @pointerdown=${closeOtherMenus} @focusin=${closeOtherMenus}
    @input=${{ handleEvent: () => (store.alert.value = undefined), capture: true }}
    @keydown=${(event: KeyboardEvent) => routeKey(store, event)}
    @click=${(event: MouseEvent) => afterClick(store, event)}>
    <header>
      <p class="brand">${LOGO}<span>SVM Playground</span></p>
      ${slot("menus")}
      <div class="actions">${slot("actions")}</div>
    </header>
    <div class="stage">${part(toolbar)}${plot.render(beneath, slot("welcome"))}</div>
    <div class="panel" role="group" aria-label="Side panel" tabindex="0">
      ${slot("panel")}${[modelPanel, transformPanel].map(part)}${slot("model")}${[movedLegend, results, slicePanel, morePanel, credit].map(part)}
    </div>
    <div class="below">${slot("below")}</div>
  </div></div>`;
}
