import { signal } from "@preact/signals-core";
import { readFromTab, tabHasStorage, writeToTab } from "./tab-storage.ts";

/** A student's answers, as a JSON value for each lesson's id. They are kept with the tab, and never in the address. */
export class Progress {
  /** Whether a reload would bring them back. */
  readonly kept = signal(tabHasStorage());
  readonly #written = signal<ReadonlyMap<string, string | undefined>>(new Map());

  get(id: string): unknown {
    const written = this.#written.value;
    // Another playground on the same page may have written since, so the tab's copy comes first.
    const text = written.has(id) && !this.kept.value ? written.get(id) : readFromTab(`progress/${id}`);
    return text === undefined ? undefined : JSON.parse(text);
  }

  /** `undefined` forgets the lesson. */
  set(id: string, value: unknown): void {
    const text = value === undefined ? undefined : JSON.stringify(value);
    if (!writeToTab(`progress/${id}`, text)) this.kept.value = false;
    this.#written.value = new Map(this.#written.peek()).set(id, text);
  }
}
