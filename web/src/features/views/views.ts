import { computed, effect, signal, untracked } from "@preact/signals-core";
import { html, nothing, unsafeCSS } from "lit";
import { VIEW_NAMES, type ViewName } from "../../scene/settings.ts";
import { iconButton } from "../../ui/icons.ts";
import { keyed } from "../../ui/keyed.ts";
import { scrollToTop } from "../../ui/scroll.ts";
import { watch } from "../../ui/watch.ts";
import type { Feature, FeatureContext } from "../feature.ts";
import { compare } from "./compare/compare.ts";
import { dual } from "./dual/dual.ts";
import figures from "./figures.css?inline";
import { inspect } from "./inspect/inspect.ts";
import { kernelTrick } from "./kernel-trick/kernel-trick.ts";
import { Handle } from "./parts/handle.ts";
import { pairChoice } from "./parts/pair.ts";
import { selectDragged } from "./parts/selection.ts";
import pictures from "./pictures.css?inline";
import { solver } from "./solver/solver.ts";
import { surface } from "./surface/surface.ts";
import tables from "./tables.css?inline";
import { tune } from "./tune/tune.ts";
import type { View } from "./view.ts";
import layout from "./views.css?inline";

const VIEWS: Record<ViewName, View> = {
  inspect,
  dual,
  "kernel-trick": kernelTrick,
  surface,
  solver,
  compare,
  tune,
};

/** From this width a view has a column of its own. Below it, it scrolls with the panel. */
const ROOMY = 1100;
/** What a lesson's own column, or the large type of a presentation, adds to that. */
const CROWDED = 350;

function start(context: FeatureContext) {
  const { store, element } = context;
  const name = computed(() => VIEW_NAMES.find((each) => each === store.scene.value.view));
  const { pair, chooser } = pairChoice(store);
  const handles = [new Handle(store, "x", [0.58, 0.42]), new Handle(store, "x′", [0.72, 0.24])] as const;
  const content = signal<(() => unknown) | undefined>(undefined);
  const width = signal(0);
  const roomy = computed(() => {
    const crowding = [store.scene.value.lesson, store.presenting.value].filter(Boolean).length;
    return width.value >= ROOMY + CROWDED * crowding;
  });
  const measure = () => (width.value = element.offsetWidth);
  const observer = new ResizeObserver(measure);
  const find = (selector: string) => element.shadowRoot?.querySelector<HTMLElement>(selector);

  const stop = effect(() => {
    const open = name.value;
    if (!open) return;
    const closing = new AbortController();
    untracked(() => {
      const own = { ...context, signal: closing.signal, pair, handles };
      measure();
      observer.observe(element);
      selectDragged(own);
      content.value = VIEWS[open].start(own);
    });
    return () => {
      closing.abort();
      observer.disconnect();
      content.value = undefined;
    };
  });
  context.signal.addEventListener("abort", () => stop());

  function toggle(view: ViewName): void {
    store.look({ view: name.value === view ? undefined : view });
    requestAnimationFrame(() => scrollToTop(find(".panel > .view")));
  }

  function tabs() {
    const listed = VIEW_NAMES.filter((view) => store.shows(view));
    if (!listed.length) return nothing;
    return html`<div class="view-tabs" role="group" aria-label="Views">
      ${listed.map(
        (view) => html`<button class="quiet" aria-expanded=${name.value === view}
          ?disabled=${store.isLocked("view")} @click=${() => toggle(view)}>${VIEWS[view].title}</button>`,
      )}
    </div>`;
  }

  function section() {
    const [open, template] = [name.value, content.value];
    if (!open || !template) return nothing;
    const { title, byPair } = VIEWS[open];
    const close = () => {
      find('.view-tabs [aria-expanded="true"]')?.focus();
      toggle(open);
    };
    const closable = store.shows(open) && !store.isLocked("view");
    return keyed(
      open,
      html`<section class="view" data-view=${open} aria-label=${title} tabindex="0">
        <div class="view-head">
          <h2>${title}</h2>
          ${byPair ? watch(chooser) : nothing}${closable ? iconButton("close", "Close the view", close) : nothing}
        </div>
        ${watch(template)}
      </section>`,
    );
  }

  return {
    panel: () => (roomy.value ? nothing : section()),
    below: () => html`${watch(tabs)}${roomy.value ? section() : nothing}`,
  };
}

export const views: Feature = { styles: [layout, figures, tables, pictures].map(unsafeCSS), start };
