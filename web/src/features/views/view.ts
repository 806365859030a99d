import type { ReadonlySignal } from "@preact/signals-core";
import type { FeatureContext } from "../feature.ts";
import type { Handle } from "./parts/handle.ts";
import type { Pair } from "./parts/pair.ts";

/** Here `signal` aborts when the view closes, and all of the view's work ends with it. */
export interface ViewContext extends FeatureContext {
  /** The machine to look at, where there are several. */
  pair: ReadonlySignal<Pair>;
  /** The places that the student has marked on the plot, which outlive any one view. */
  handles: readonly [Handle, Handle];
}

export interface View {
  title: string;
  /** The question that it answers, under which it is listed. */
  group: "does" | "found" | "good";
  /** Whether it shows one machine at a time, so that several classes need a choice of pair. */
  byPair?: boolean;
  /** Whether much of what it shows is on the main plot, which then stays when the view fills the screen. */
  onPlot?: boolean;
  /** Whether it needs the width of the side panel too, whose controls then come beneath it. */
  wide?: boolean;
  styles?: string;
  start(context: ViewContext): () => unknown;
}
