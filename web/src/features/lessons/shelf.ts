import { computed } from "@preact/signals-core";
import { invalid } from "../../scene/invalid.ts";
import { pack } from "../../scene/pack.ts";
import type { Progress } from "../../state/progress.ts";
import { CATALOGUE, findLesson } from "./catalogue.ts";
import { digest } from "./digest.ts";
import { handoutOf, type Lesson } from "./lesson.ts";
import type { LessonSource } from "./lesson-schema.ts";
import { isSameLesson } from "./marking/matching.ts";

export interface Named {
  id?: string;
  title: string;
}

/** A lesson that is not built in. */
interface Entry extends Named {
  /** The scene's `lesson` for the edition that was opened last. */
  key: string;
  /** Its key in the store's progress. */
  place: string;
  /** The copy to mark with, packed whole. It never reaches the address. */
  copy?: string;
}

/** Starts the key of a lesson that only this tab can open. */
const IN_TAB = "in-this-tab-";

const isPrivate = ({ scene, steps }: LessonSource) =>
  [scene, ...steps.flatMap((step) => [step.scene, step.reveal])].some((each) => each?.private);

/** What the lecturer gives out. Handing it out is what makes their table no longer private. */
export function publicHandout(source: LessonSource): LessonSource {
  const text = JSON.stringify(handoutOf(source), (key, value) =>
    key === "private" && value === true ? undefined : value,
  );
  return JSON.parse(text);
}

/** Two lessons without ids may share a title, and must not share their answers. */
export function placeOf({ id, source, steps }: Lesson): string {
  return source.id ? `answers/${id}` : `answers/${id}/${digest(String(steps.map(({ setup }) => setup)))}`;
}

/** The lecturers' lessons that this tab has opened, and which copy of each is fit to mark with. */
export class Shelf {
  readonly #progress: Progress;
  readonly entries = computed(() => (this.#progress.get("shelf") ?? []) as Entry[]);

  constructor(progress: Progress) {
    this.#progress = progress;
  }

  /** The scene's `lesson` for a lesson. It goes in the address, so it holds no graded answers and no private table. */
  keyFor({ source }: Lesson): string {
    const packed = pack(handoutOf(source));
    if (!isPrivate(source)) return packed;
    this.#progress.set(IN_TAB + digest(packed), packed);
    return IN_TAB + digest(packed);
  }

  async find(key: string): Promise<Lesson> {
    const packed = key.startsWith(IN_TAB) ? (this.#progress.get(key) as string | undefined) : key;
    if (packed) return findLesson(packed);
    throw invalid("The lesson holds a table, and stayed in its author’s tab. Ask them for its handout.");
  }

  /** Lists a lesson in the menu. */
  list(lesson: Lesson, key: string): void {
    const { id, title } = lesson;
    this.#put({ ...this.#entry(lesson), id, title, key, place: placeOf(lesson) });
  }

  /** Notes that a lesson came with someone's answers, who could have edited it. */
  distrust(key: string): void {
    this.#progress.set(`borrowed/${digest(key)}`, true);
  }

  isBorrowed(key: string): boolean {
    return Boolean(this.#progress.get(`borrowed/${digest(key)}`));
  }

  /** Whether another copy of this lesson is the one to mark with. */
  hasOtherCopy(lesson: Lesson): boolean {
    const copy = this.#entry(lesson)?.copy;
    return copy !== undefined && copy !== pack(lesson.source);
  }

  /** Makes this the copy to mark with. One that the lecturer `chose` goes before any other of its title. */
  keepCopy(lesson: Lesson, chose: boolean): void {
    const { id, title, source } = lesson;
    this.#put({ id, title, key: this.keyFor(lesson), place: placeOf(lesson), copy: pack(source) }, chose);
  }

  /** The copy to mark with, and its key. `open` is the key of the open lesson, which comes first if it is built in. */
  async copyOf(named: Named, open?: string): Promise<{ key: string; lesson: Lesson } | undefined> {
    const [builtIn] = [...CATALOGUE].find(([, each]) => isSameLesson(each, named)) ?? [];
    const own = this.entries.value.find((entry) => entry.copy && isSameLesson(entry, named));
    if (builtIn && (builtIn === open || !own)) return { key: builtIn, lesson: await findLesson(builtIn) };
    const lesson = own && (await findLesson(own.copy as string));
    return lesson && { key: this.keyFor(lesson), lesson };
  }

  /** The lesson that came with some answers, for when there is no copy to mark with. */
  async lessonOfAnswers(named: Named, key?: string): Promise<Lesson> {
    const namesake = this.entries.value.some(({ copy, title }) => copy && title === named.title);
    if (namesake) throw invalid("These answers are for another lesson of the same title.");
    if (!key) throw invalid(`These are answers. Open their lesson, “${named.title.slice(0, 120)}”, first.`);
    return this.find(key);
  }

  #entry(named: Named): Entry | undefined {
    return this.entries.peek().find((entry) => isSameLesson(entry, named));
  }

  #put(entry: Entry, first = false): void {
    const [all, old] = [this.entries.peek(), this.#entry(entry)];
    const others = all.filter((each) => each !== old);
    const inPlace = old ? all.with(all.indexOf(old), entry) : [...all, entry];
    this.#progress.set("shelf", first ? [entry, ...others] : inPlace);
  }
}
