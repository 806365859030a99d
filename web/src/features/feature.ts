import type { CSSResultGroup } from "lit";
import type { MainPlot } from "../plot/main-plot.ts";
import type { Scene } from "../scene/scene.ts";
import type { Store } from "../state/store.ts";

/** The places in the layout that a feature can fill. `model` is under the model's controls, `own-data` in the Data menu, and `welcome` in the first caption. */
export type Slot = "menus" | "own-data" | "actions" | "welcome" | "panel" | "model" | "below";

export interface FeatureContext {
  store: Store;
  plot: MainPlot;
  element: HTMLElement;
  /** Aborts when the element leaves the document. */
  signal: AbortSignal;
  /** What all features have put in a slot. */
  slot(name: Slot): unknown;
  /** Opens a scene from the visitor's file, with any lesson that it names. It throws if it cannot. */
  openFile(scene: Scene): Promise<void>;
}

/** A template for each slot that it fills. One is rendered again whenever a signal that it read changes. */
export type Slots = Partial<Record<Slot, () => unknown>>;

export interface Running extends Slots {
  /** Reads and checks the lesson that a scene names. The function that it gives opens it, and cannot fail. */
  readLesson?(scene: Scene): Promise<() => void>;
}

/** A self-contained part of the page, started for each element as it enters a document. */
export interface Feature {
  styles?: CSSResultGroup;
  start(context: FeatureContext): Running;
}
