import { computed, signal, untracked } from "@preact/signals-core";
import { html, nothing, unsafeCSS } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { controlOf, VIEW_NAMES, type ViewName } from "../../scene/controls.ts";
import { during } from "../../state/live.ts";
import { iconButton } from "../../ui/icons.ts";
import { keyed } from "../../ui/keyed.ts";
import { scrollToTop } from "../../ui/scroll.ts";
import { watch } from "../../ui/watch.ts";
import type { Feature, FeatureContext } from "../feature.ts";
import fillStyles from "./fill-screen.css?inline";
import { screenFilling } from "./fill-screen.ts";
import { Handle } from "./parts/handle.ts";
import { pairChoice } from "./parts/pair.ts";
import partStyles from "./parts/parts.css?inline";
import pictureStyles from "./parts/pictures.css?inline";
import { hasRoom } from "./parts/room.ts";
import { selectDragged } from "./parts/selection.ts";
import tableStyles from "./parts/tables.css?inline";
import { VIEWS } from "./view-list.ts";
import tabStyles from "./view-tabs.css?inline";
import { viewTabs } from "./view-tabs.ts";
import layout from "./views.css?inline";

function start(context: FeatureContext) {
  const { store, element } = context;
  const name = computed(() => VIEW_NAMES.find((each) => each === store.scene.value.view));
  const { pair, chooser } = pairChoice(store);
  const handles = [new Handle(store, "x", [0.58, 0.42]), new Handle(store, "x′", [0.72, 0.24])] as const;
  const content = signal<(() => unknown) | undefined>(undefined);
  const { filling, fill } = screenFilling(context);
  const width = signal(0);
  const apart = computed(
    () => filling.value || hasRoom(store, width.value, name.value && VIEWS[name.value].wide),
  );
  const measure = () => (width.value = (find(".app") ?? element).offsetWidth);
  const observer = new ResizeObserver(measure);
  const find = (selector: string) => element.shadowRoot?.querySelector<HTMLElement>(selector);

  during(context, () => {
    const open = name.value;
    if (!open) return fill(false);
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

  function toggle(view: ViewName): void {
    store.look({ view: name.value === view ? undefined : view });
    requestAnimationFrame(() => scrollToTop(find(".panel > .view")));
  }

  function resize(): void {
    fill(!filling.value);
    // The view may have moved to another slot, with new buttons.
    requestAnimationFrame(() => find(".view-buttons button")?.focus());
  }

  function section() {
    const [open, template] = [name.value, content.value];
    if (!open || !template) return nothing;
    const { title, byPair, onPlot = false } = VIEWS[open];
    const close = () => {
      (find('.tab[aria-expanded="true"]') ?? find(".view-tabs button"))?.focus();
      toggle(open);
    };
    const closable = store.shows(controlOf(open)) && !store.isLocked("view") && !filling.value;
    const classes = classMap({ filling: filling.value, "on-plot": onPlot });
    return keyed(
      open,
      html`<section class="view ${classes}" data-view=${open} aria-label=${title} tabindex="0">
        <div class="view-head">
          <h2>${title}</h2>
          ${byPair ? watch(chooser) : nothing}
          <div class="view-buttons">
            ${filling.value ? iconButton("shrink", "Leave the full screen", resize) : iconButton("expand", "Fill the screen", resize)}
            ${closable ? iconButton("close", "Close the view", close) : nothing}
          </div>
        </div>
        ${watch(template)}
      </section>`,
    );
  }

  const tabs = viewTabs(context, name, toggle);
  return {
    panel: () => (apart.value ? nothing : section()),
    below: () => html`${watch(tabs)}${apart.value ? section() : nothing}`,
  };
}

const own = Object.values(VIEWS).flatMap(({ styles }) => styles ?? []);
const styles = [layout, tabStyles, partStyles, tableStyles, pictureStyles, ...own, fillStyles];

export const views: Feature = { styles: styles.map(unsafeCSS), start };
