import { nothing } from "lit";
import { weightColumns, withWeights } from "../scene/weights.ts";
import type { Store } from "../state/store.ts";
import { select } from "../ui/fields.ts";

/** The choice of a column whose numbers weigh the rows. Most scenes have no such column, and so no choice. */
export function rowWeights(store: Store) {
  const { weights } = store.scene.value.options;
  const names = weightColumns(store.scene.value, store.allows("data") && !store.isLocked("predictors"));
  if (!names.length && weights === undefined) return nothing;
  const choices = [[undefined, "Equal"] as const, ...names.map((name) => [name, name] as const)];
  const set = (name?: string) => store.edit((scene) => withWeights(scene, name));
  return select("Row weights", choices, weights, set, store.isLocked("weights"));
}
