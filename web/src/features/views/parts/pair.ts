import { computed, signal } from "@preact/signals-core";
import { nothing } from "lit";
import type { Label } from "../../../../../wasm/src/types.ts";
import { derive } from "../../../state/derive.ts";
import type { Store } from "../../../state/store.ts";
import { select } from "../../../ui/fields.ts";

export interface Pair {
  machine: number;
  /** The classes that it calls −1 and +1. Regression and one-class have none. */
  labels: Label[];
}

/** The machine that the views look at, and the list that chooses it. */
export function pairChoice(store: Store) {
  const chosen = signal(0);
  const classes = () => store.shown.value?.fit?.classes ?? [];
  const pairs = derive(classes, () =>
    classes().flatMap((earlier, at, all) => all.slice(at + 1).map((later) => [earlier, later])),
  );
  const pair = computed((): Pair => {
    const machine = chosen.value < pairs.value.length ? chosen.value : 0;
    return { machine, labels: pairs.value[machine] ?? [] };
  });
  function chooser() {
    if (pairs.value.length < 2) return nothing;
    const choices = pairs.value.map(([earlier, later], at) => [at, `${earlier} against ${later}`] as const);
    return select("Pair", choices, pair.value.machine, (machine) => (chosen.value = machine));
  }
  return { pair, chooser };
}
