import { batch, signal } from "@preact/signals-core";
import { switchesOf } from "../../plot/switches.ts";
import { during, type Scope } from "../../state/live.ts";

/** Gives the function that hides the model for a prediction, or shows it again. */
export function modelVeil(scope: Scope): (on: boolean) => void {
  const { veiled } = switchesOf(scope.store);
  const held = signal(false);
  // A view that closes lifts the veil too.
  during(scope, () => {
    if (held.value && !veiled.value) veiled.value = true;
  });
  return (on) =>
    batch(() => {
      if (on !== held.peek()) veiled.value = held.value = on;
    });
}
