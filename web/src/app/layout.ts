import { html, nothing } from "lit";
import type { Slot } from "../features/feature.ts";
import { legend } from "../panels/legend.ts";
import { modelPanel } from "../panels/model-panel.ts";
import { morePanel } from "../panels/more-panel.ts";
import { readout } from "../panels/readout.ts";
import { slicePanel } from "../panels/slice-panel.ts";
import { toolbar } from "../panels/toolbar.ts";
import type { MainPlot } from "../plot/main-plot.ts";
import { DATASETS } from "../scene/datasets.ts";
import type { Store } from "../state/store.ts";
import { closeOtherMenus } from "../ui/menu.ts";
import { watch } from "../ui/watch.ts";
import { afterClick, routeKey } from "./host-keys.ts";

const LOGO = html`<svg class="logo" viewBox="0 0 24 24" aria-hidden="true">
  <circle cx="6" cy="7" r="3.6" /><path class="other" d="M18 13l4.4 7.6h-8.8z" /><path class="line" d="M3 21C13 19 10 5 21 3" />
</svg>`;

function credit(store: Store) {
  const text = DATASETS[store.scene.value.dataset ?? ""]?.credit;
  return text ? html`<p class="help credit">${text}</p>` : nothing;
}

export function layout(store: Store, plot: MainPlot, slot: (name: Slot) => unknown) {
  const part = (template: (store: Store) => unknown) => watch(() => template(store));
  return html`<div class="app ${store.presenting.value ? "present" : ""}" data-theme=${store.theme.value ?? nothing}
    @pointerdown=${closeOtherMenus} @focusin=${closeOtherMenus}
    @keydown=${(event: KeyboardEvent) => routeKey(store, event)}
    @click=${(event: MouseEvent) => afterClick(store, event)}>
    <header>
      <p class="brand">${LOGO}<span>SVM Playground</span></p>
      ${slot("menus")}
      <div class="actions">${slot("actions")}</div>
    </header>
    <div class="stage">${part(toolbar)}${watch(() => plot.render())}${part(legend)}</div>
    <div class="panel" role="group" aria-label="Side panel" tabindex="0">
      ${slot("panel")}${[modelPanel, readout, slicePanel, morePanel, credit].map(part)}
    </div>
    <div class="below">${slot("below")}</div>
  </div>`;
}
