import { computed } from "@preact/signals-core";
import type { Store } from "../../../state/store.ts";

const USUAL_FOLDS = 10;

/** The readout's folds where it has any, so that both give one figure for one model. */
export const foldsFor = (store: Store) =>
  Math.min(store.folds.value || USUAL_FOLDS, store.data.value.rows.length);

/** A value that stands still during a gesture, for work that is too long to follow one. */
export function atRest<Value>(store: Store, read: () => Value) {
  const now = computed(read);
  let kept = now.peek();
  return computed(() => {
    if (!store.history.inGesture.value) kept = now.value;
    return kept;
  });
}
