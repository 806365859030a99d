import { computed, signal, untracked } from "@preact/signals-core";
import type { Engine } from "../../../engine/client.ts";
import { POOL_SIZE } from "../../../engine/pool.ts";
import { same } from "../../../scene/same.ts";
import { during, type Scope } from "../../../state/live.ts";
import { Scheduler } from "../../../state/scheduler.ts";
import type { Store } from "../../../state/store.ts";
import type { Lesson } from "../lesson.ts";
import { type Given, type Marked, markHandIn, rowsOf } from "../marking/class-list.ts";
import type { HandIn } from "../marking/hand-ins.ts";
import { isFor, isSameLesson } from "../marking/matching.ts";
import type { Train } from "../marking/measuring.ts";
import type { Named, Shelf } from "../shelf.ts";

/** In characters. A larger class is not kept across a reload, which leaves room for the marks given to it. */
const MOST_KEPT = 1_000_000;
/** In milliseconds: how often the table is drawn again while a class is being marked. */
const REFRESH = 250;

interface GivenSoFar {
  marks: Given;
  unsaved?: boolean;
}

interface Kept {
  lesson?: Named;
  handIns: HandIn[];
}

export const trainerAside =
  (store: Store, signal: AbortSignal): Train =>
  (problem) =>
    (store.engine.peek() as Engine).aside("assess", problem, { signal });

/** The class that is being marked: the lecturer's copy of the lesson, what was handed in, and the marks. */
export class Roll {
  readonly shown = signal(false);
  readonly copy = signal<Lesson | undefined>(undefined);
  /** A differing copy of the lesson that arrived later. It marks nothing unless the lecturer says so. */
  readonly rival = signal<Lesson | undefined>(undefined);
  readonly handIns = signal<readonly HandIn[]>([]);
  /** What happened to the last thing that was asked of the table. */
  readonly notice = signal("");
  readonly #marked = signal<{ by?: Lesson; all: ReadonlyMap<HandIn, Marked> }>({ all: new Map() });

  readonly #given = computed(() => {
    const kept = this.copy.value && this.#store.progress.get(`given/${this.copy.value.id}`);
    return JSON.stringify(kept ?? { marks: {} });
  });
  readonly given = computed(() => JSON.parse(this.#given.value) as GivenSoFar);

  /** Those that have been marked so far, by the present copy. */
  readonly rows = computed(() => {
    const [copy, { by, all }] = [this.copy.value, this.#marked.value];
    if (!copy || by !== copy) return [];
    return rowsOf(
      copy,
      this.handIns.value.flatMap((each) => all.get(each) ?? []),
      this.given.value.marks,
    );
  });

  readonly #store: Store;
  readonly #shelf: Shelf;

  constructor(scope: Scope, shelf: Shelf) {
    this.#store = scope.store;
    this.#shelf = shelf;
    const kept = scope.store.progress.get("class") as Kept | undefined;
    if (kept && (scope.store.progress.get(`given/${kept.lesson?.id}`) as GivenSoFar | undefined)?.unsaved)
      this.restore();
    const scheduler = new Scheduler<void>();
    during(scope, () => {
      const [copy, handIns] = [this.copy.value, this.handIns.value];
      if (!copy || !handIns.length) return;
      untracked(() =>
        scheduler.ask(() => ({ run: (signal) => this.#mark(copy, handIns, signal), finish() {} })),
      );
      return () => scheduler.clear();
    });
  }

  /** Brings back the class that the tab kept. Unless it has unsaved marks, that waits until it is needed. */
  async restore(): Promise<void> {
    const kept = this.#store.progress.get("class") as Kept | undefined;
    const found = kept?.lesson && (await this.#shelf.copyOf(kept.lesson));
    if (!kept || this.copy.value || this.handIns.value.length) return;
    this.copy.value = found?.lesson;
    this.handIns.value = kept.handIns;
  }

  /** The differing copy that arrived later, if it is of the lesson that is being marked. */
  get undecided(): Lesson | undefined {
    const [copy, rival] = [this.copy.value, this.rival.value];
    return copy && rival && isSameLesson(copy, rival) ? rival : undefined;
  }

  /** A class belongs to one lesson, so another lesson starts another class. */
  markWith(lesson: Lesson): void {
    const earlier = this.copy.value;
    if (same(earlier?.source, lesson.source)) return;
    this.copy.value = lesson;
    const handedInFor = (one: Lesson) => this.handIns.value.filter(({ sheet }) => sheet && isFor(sheet, one));
    const another = earlier && !isSameLesson(earlier, lesson) && handedInFor(earlier).length;
    this.#keep(another ? handedInFor(lesson) : this.handIns.value);
  }

  /**
   * Takes note of a lesson that was opened. It becomes the copy to mark with if it is the first of its kind, or if the
   * lecturer `chose` it and no marking is under way.
   */
  offer(lesson: Lesson, chose: boolean): void {
    if (lesson.handout) return;
    const marking = this.copy.value && this.handIns.value.length && isSameLesson(this.copy.value, lesson);
    const differs =
      this.#shelf.hasOtherCopy(lesson) || (marking && !same(this.copy.value?.source, lesson.source));
    if (differs && (marking || !chose)) this.rival.value = lesson;
    else if (this.copy.value && isSameLesson(this.copy.value, lesson) && chose) this.choose(lesson);
    else this.#shelf.keepCopy(lesson, chose);
  }

  choose(lesson: Lesson): void {
    this.#shelf.keepCopy(lesson, true);
    this.rival.value = undefined;
    this.markWith(lesson);
  }

  /** Gives each its name in the table. A file that is there already, with the same contents, is not added again. */
  add(arrivals: readonly HandIn[]): HandIn[] {
    const earlier = this.handIns.value;
    const all = new Map(earlier.map((each) => [each.file, each]));
    const taken = new Set<string>();
    const named = arrivals.map(({ file: name, sheet, fault }) => {
      const content = { sheet: sheet && { ...sheet, handout: undefined }, fault };
      let file = name;
      for (let n = 2; taken.has(file) || (all.has(file) && !same(all.get(file), { file, ...content })); n++)
        file = `${name} (${n})`;
      taken.add(file);
      if (!all.has(file)) all.set(file, { file, ...content });
      return all.get(file) as HandIn;
    });
    const again = earlier.length + arrivals.length - all.size;
    this.notice.value = again
      ? `${again} of these ${again === 1 ? "was" : "were"} in the table already.`
      : "";
    this.#keep([...all.values()]);
    return named;
  }

  remove(file?: string): void {
    this.#keep(this.handIns.value.filter((each) => file !== undefined && each.file !== file));
  }

  /** Adds marks of the lecturer's own. One that is `undefined` is taken away. */
  give(marks: Partial<Given>, unsaved = true): void {
    this.#store.progress.set(`given/${this.copy.value?.id}`, {
      marks: { ...this.given.value.marks, ...marks },
      unsaved,
    });
  }

  #keep(handIns: readonly HandIn[]): void {
    this.handIns.value = handIns;
    const lesson = this.copy.value && { id: this.copy.value.id, title: this.copy.value.title };
    this.#store.progress.set(
      "class",
      JSON.stringify(handIns).length < MOST_KEPT ? { lesson, handIns } : undefined,
    );
  }

  async #mark(copy: Lesson, handIns: readonly HandIn[], signal: AbortSignal): Promise<void> {
    const earlier = this.#marked.peek();
    const all = new Map(earlier.by === copy ? earlier.all : []);
    const queue = handIns.filter((each) => !all.has(each));
    const show = () => {
      if (!signal.aborted) this.#marked.value = { by: copy, all: new Map(all) };
    };
    const lane = async () => {
      for (let next = queue.shift(); next && !signal.aborted; next = queue.shift())
        all.set(next, await markHandIn(copy, next, trainerAside(this.#store, signal)));
    };
    const timer = setInterval(show, REFRESH);
    // Twice as many lanes as helpers, so that none of those waits while this thread reads a sheet.
    await Promise.all(Array.from({ length: 2 * POOL_SIZE }, lane)).finally(() => clearInterval(timer));
    show();
  }
}
