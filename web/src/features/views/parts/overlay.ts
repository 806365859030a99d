import type { Overlay } from "../../../plot/plot-canvas.ts";
import { during } from "../../../state/live.ts";
import type { FeatureContext } from "../../feature.ts";

export type Scope = Pick<FeatureContext, "store" | "plot" | "signal">;

/** Draws on the main plot for as long as the view is open. */
export function overlay(scope: Scope, make: () => Overlay | undefined): void {
  const { overlays } = scope.plot;
  during(scope, () => {
    const own = make();
    if (!own) return;
    overlays.value = [...overlays.peek(), own];
    return () => {
      overlays.value = overlays.peek().filter((each) => each !== own);
    };
  });
}
