import { signal } from "@preact/signals-core";
import { readFromTab, tabHasStorage, writeToTab } from "./tab-storage.ts";

/** Work that closing the tab would lose, and a button that leads to where it is saved. */
export interface Risk {
  text: string;
  label: string;
  act(): void;
}

/** A student's answers, as a JSON value for each lesson's id. They are kept with the tab, and never in the address. */
export class Progress {
  /** Whether a reload would bring them back. */
  readonly kept = signal(tabHasStorage());
  /** What is kept here, and has not been saved anywhere else. */
  readonly risks = signal<readonly Risk[]>([]);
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
