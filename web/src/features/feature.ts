import type { CSSResultGroup } from "lit";
import type { MainPlot } from "../plot/main-plot.ts";
import type { Store } from "../state/store.ts";

/** The places in the layout that a feature can fill. `own-data` is in the Data menu, and `welcome` in the first caption. */
export type Slot = "menus" | "own-data" | "actions" | "welcome" | "panel" | "below";

export interface FeatureContext {
  store: Store;
  plot: MainPlot;
  element: HTMLElement;
  /** Aborts when the element leaves the document. */
  signal: AbortSignal;
  /** What all features have put in a slot. */
  slot(name: Slot): unknown;
}

/** A template for each slot that it fills. One is rendered again whenever a signal that it read changes. */
export type Slots = Partial<Record<Slot, () => unknown>>;

/** A self-contained part of the page, started for each element as it enters a document. */
export interface Feature {
  styles?: CSSResultGroup;
  start(context: FeatureContext): Slots;
}
