import type { CSSResultGroup } from "lit";
import type { Store } from "../state/store.ts";
import type { MainPlot } from "./main-plot.ts";

/** The places in the layout that a feature can fill. */
export type Slot = "menus" | "actions" | "panel" | "below";

export interface FeatureContext {
  store: Store;
  plot: MainPlot;
  element: HTMLElement;
  /** Aborts when the element leaves the document. */
  signal: AbortSignal;
}

/** A template for each slot that it fills. One is rendered again whenever a signal that it read changes. */
export type Slots = Partial<Record<Slot, () => unknown>>;

/** A self-contained part of the page, started for each element as it enters a document. */
export interface Feature {
  styles?: CSSResultGroup;
  start(context: FeatureContext): Slots;
}
