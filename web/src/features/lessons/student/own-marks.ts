import { signal } from "@preact/signals-core";
import type { Engine } from "../../../engine/client.ts";
import { Scheduler } from "../../../state/scheduler.ts";
import type { Store } from "../../../state/store.ts";
import type { Lesson } from "../lesson.ts";
import { type Item, itemsOfStep } from "../marking/items.ts";
import { type Mark, markItem } from "../marking/mark-sheet.ts";
import type { Attempt } from "../marking/matching.ts";
import type { Train } from "../marking/measuring.ts";

interface Work {
  readonly lesson: Lesson;
  attempt(index: number): Attempt;
  /** An item's answer as text, which changes whenever its mark might. */
  textOf(item: Item): string;
}

/** The marks that a student sees as they practise. Only an answer that has changed is marked again. */
export class OwnMarks {
  /** By the item's title, each with the text of the answer that it is for. Absent until the first marking is done. */
  readonly #marks = signal<ReadonlyMap<string, { of: string; mark: Mark }> | undefined>(undefined);
  readonly #scheduler = new Scheduler<void>();
  readonly #store: Store;
  readonly #work: Work;

  constructor(store: Store, work: Work) {
    this.#store = store;
    this.#work = work;
  }

  get ready(): boolean {
    return this.#marks.value !== undefined;
  }

  /** An item's last mark, which is `fresh` unless the answer has changed since. */
  of(item: Item): (Mark & { fresh: boolean }) | undefined {
    const known = this.#marks.value?.get(item.title);
    return known && { ...known.mark, fresh: known.of === this.#work.textOf(item) };
  }

  /** Calls `done` once the marks are up to date, unless it is asked again first. */
  update(done: () => void): void {
    this.#scheduler.ask(() => ({ run: (signal) => this.#markAll(signal), finish: done }));
  }

  async #markAll(signal: AbortSignal): Promise<void> {
    const train: Train = (problem) =>
      (this.#store.engine.peek() as Engine).run("assess", problem, { signal });
    // The scheduler may call this within an effect, which must not come to depend on the answers.
    await Promise.resolve();
    const [work, marks] = [this.#work, new Map(this.#marks.value)];
    for (const item of work.lesson.steps.flatMap(itemsOfStep)) {
      const of = work.textOf(item);
      if (marks.get(item.title)?.of !== of)
        marks.set(item.title, {
          of,
          mark: await markItem(work.lesson, item, work.attempt(item.index), train),
        });
    }
    if (!signal.aborted) this.#marks.value = marks;
  }
}
