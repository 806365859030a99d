import { batch, effect, signal } from "@preact/signals-core";
import { unpack } from "../../scene/pack.ts";
import { bare } from "../../scene/parts.ts";
import { shows } from "../../scene/permission.ts";
import type { Bookmark, Scene } from "../../scene/scene.ts";
import { failureOf } from "../../state/failure.ts";
import type { Store } from "../../state/store.ts";
import { type Answers, readAnswers, writeAnswers } from "./answers.ts";
import { CATALOGUE, findLesson } from "./catalogue.ts";
import { rulesOf } from "./check.ts";
import type { Lesson } from "./lesson.ts";
import { Marking } from "./marking.ts";
import type { Keyed } from "./opening.ts";

export interface Sitting extends Keyed {
  marking: Marking;
  /** From 1. The number after the last step's is the page of results. */
  step: number;
}

/** Takes a student through lessons: it puts each step on screen, and keeps the answers in the store's progress. */
export class Course {
  readonly open = signal<Sitting | undefined>(undefined);
  /** The titles of the lessons opened so far, so that one that was left can be taken up again. */
  readonly visited = signal<ReadonlyMap<string, { title: string }>>(new Map());

  readonly #store: Store;
  readonly #send: (type: string, detail: unknown) => void;
  #unwatch?: () => void;

  constructor(store: Store, element: HTMLElement, ending: AbortSignal) {
    this.#store = store;
    this.#send = (type, detail) =>
      element.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
    // An element that is moved within its document starts again with a lesson open.
    if (store.visit.peek()) this.enter(store.snapshot.peek());
    const stop = effect(() => {
      if (!store.visit.value) this.#close();
    });
    ending.addEventListener("abort", () => {
      stop();
      this.#close();
    });
  }

  /** Whether the page, as its host set it up, lets the student move between lessons. */
  get roams(): boolean {
    return shows(this.#store.hostPolicy.value, "lessons");
  }

  /** Whether the student has changed the open step's problem. */
  get edited(): boolean {
    const { marking, step } = this.open.value as Sitting;
    return this.#store.history.canUndo.value || marking.answers.value.has(step);
  }

  /** Reads and checks a lesson and its answers. The function that it gives shows the step. */
  async read(bookmark: Bookmark): Promise<() => void> {
    const { lesson: key = "", step = 1, answers: packed, behind } = bookmark;
    const open = this.open.value?.key === key ? this.open.value : undefined;
    const lesson = open?.lesson ?? (await findLesson(key));
    const given = packed ? readAnswers(lesson, await unpack(packed)) : undefined;
    const resumed = behind && bare(bookmark as Scene);
    return () => {
      const current = this.open.value?.key === key ? this.open.value : undefined;
      if (current?.step === step && !given && !resumed) return;
      const marking = (!given && current?.marking) || this.#mark(key, lesson, given ?? this.#kept(lesson));
      if (given) this.#store.progress.set(lesson.id, writeAnswers(lesson, given));
      this.#show({ key, lesson, marking, step: Math.min(step, lesson.steps.length + 1) }, resumed);
    };
  }

  async enter(bookmark: Bookmark): Promise<void> {
    try {
      (await this.read(bookmark))();
      this.#store.alert.value = undefined;
    } catch (error) {
      this.refuse(error, "This lesson cannot be opened.");
    }
  }

  go(step: number): void {
    this.#show({ ...(this.open.value as Sitting), step });
  }

  leave(): void {
    this.#store.selected.value = undefined;
    this.#store.leave();
  }

  /** Puts the step's own scene back, as one step of undo. */
  reset(): void {
    const { lesson, step } = this.open.value as Sitting;
    this.#store.edit(() => lesson.steps[step - 1].scene);
  }

  refuse(error: unknown, failing: string): void {
    const { code, message } = failureOf(error);
    this.#store.alert.value = `${failing} ${message}`;
    this.#send("svm-error", { code, message });
  }

  /** Answers that were kept for another lesson of the same id are of no use here. */
  #kept(lesson: Lesson): Answers {
    try {
      return readAnswers(lesson, this.#store.progress.get(lesson.id));
    } catch {
      return new Map();
    }
  }

  #mark(key: string, lesson: Lesson, answers: Answers): Marking {
    this.open.value?.marking.stop();
    const marking: Marking = new Marking(this.#store, lesson, answers, {
      changed: () => this.#store.progress.set(lesson.id, writeAnswers(lesson, marking.answers.value)),
      solved: (step) =>
        this.#send("svm-task", { lesson: CATALOGUE.has(key) ? key : lesson.title, step, solved: true }),
    });
    return marking;
  }

  #show(sitting: Sitting, resumed?: Scene): void {
    const store = this.#store;
    const { key, lesson, marking, step } = sitting;
    const last = Math.min(step, lesson.steps.length);
    const shown = lesson.steps[last - 1];
    const own = step > last ? { controls: [] } : rulesOf(shown);
    const rules = { ...own, controls: own.controls && [...own.controls, "legend", "viewport"] };
    const answer = marking.answers.value.get(last)?.scene ?? shown.scene;
    const scene = resumed ?? { ...answer, view: step > last ? undefined : shown.scene.view };
    this.#unwatch?.();
    batch(() => {
      this.open.value = sitting;
      this.visited.value = new Map(this.visited.value).set(key, lesson);
      store.selected.value = undefined;
      store.tool.value = "point";
      store.enter({ lesson: key, id: lesson.id, step, rules }, shown.scene, scene);
    });
    this.#unwatch = marking.watch(step);
  }

  #close(): void {
    this.#unwatch?.();
    this.open.peek()?.marking.stop();
    this.open.value = undefined;
  }
}
