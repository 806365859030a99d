import { computed, effect, type ReadonlySignal } from "@preact/signals-core";

/** A signal that is computed again only when one of `keys` is no longer the same value. */
export function derive<T>(keys: () => unknown[], compute: () => T): ReadonlySignal<T> {
  let last: { keys: unknown[]; value: T } | undefined;
  return computed(() => {
    const now = keys();
    if (last?.keys.length !== now.length || now.some((key, index) => !Object.is(key, last?.keys[index]))) {
      last = { keys: now, value: compute() };
    }
    return last.value;
  });
}

/** The first truthy value of an expression of signals. */
export async function when<T>(read: () => T | undefined | false): Promise<T> {
  let stop = () => {};
  const value = await new Promise<T>((resolve) => {
    stop = effect(() => {
      const now = read();
      if (now) resolve(now);
    });
  });
  stop();
  return value;
}
