import { signal } from "@preact/signals-core";
import { switchesOf } from "../../plot/switches.ts";
import type { Scope } from "../../state/live.ts";

/** Gives the function that hides the model for a prediction, or shows it again. */
export function modelVeil(scope: Scope): (on: boolean) => void {
  const held = signal(false);
  switchesOf(scope.store).veil(scope, () => held.value);
  return (on) => (held.value = on);
}
