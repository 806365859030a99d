import type { Store } from "../../../state/store.ts";

/** From this width a view has a column of its own. Below it, it scrolls with the panel. */
const ROOMY = 1100;
/** What a lesson's own column, or the large type of a presentation, adds to that. */
const CROWDED = 350;

/** Whether a playground of this width has room for a column between the plot and the panel. */
export function hasRoom(store: Store, width: number, wide = false): boolean {
  const crowding = [store.scene.value.lesson, store.presenting.value].filter(Boolean).length;
  return width >= ROOMY + CROWDED * (crowding + (wide ? 2 : 0));
}
