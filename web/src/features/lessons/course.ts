import { batch, computed, effect, signal, untracked } from "@preact/signals-core";
import { pack, unpack } from "../../scene/pack.ts";
import { presentationOf, type Scene } from "../../scene/scene.ts";
import { failureOf } from "../../state/failure.ts";
import { carried } from "../../state/history.ts";
import type { Store } from "../../state/store.ts";
import { readAnswers, writeAnswers } from "./answers.ts";
import { CATALOGUE, findLesson } from "./catalogue.ts";
import type { Lesson } from "./lesson.ts";
import { Marking } from "./marking.ts";
import type { Bookmark, Keyed } from "./opening.ts";

export interface Sitting extends Keyed {
  marking: Marking;
  /** From 1. The number after the last step's is the page of results. */
  step: number;
}

const NO_LESSON = { lesson: undefined, step: undefined, answers: undefined };

/** Follows a scene's `lesson`, `step` and `answers`: it opens the step on a branch, and keeps the marks. */
export class Course {
  readonly open = signal<Sitting | undefined>(undefined);
  /** The lessons opened so far, so that one that was left can be taken up again. */
  readonly visited = signal<ReadonlyMap<string, { title: string; answers?: string }>>(new Map());
  /** The scene's `answers` that the open marking stands for. */
  readonly packed = signal<string | undefined>(undefined);

  readonly #store: Store;
  readonly #send: (type: string, detail: unknown) => void;
  #turn = 0;
  #unwatch?: () => void;

  constructor(store: Store, element: HTMLElement, ending: AbortSignal) {
    this.#store = store;
    this.#send = (type, detail) =>
      element.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
    const place = (["lesson", "step", "answers"] as const).map((key) =>
      computed(() => store.scene.value[key]),
    );
    const stop = effect(() => {
      void [place.map(({ value }) => value), store.history.branched.value];
      untracked(() => this.#follow());
    });
    ending.addEventListener("abort", () => {
      stop();
      this.#turn++;
      this.#close();
    });
  }

  /** Whether the page, as its host set it up, lets the student move between lessons. */
  get roams(): boolean {
    return this.#store.history.own.value.controls?.includes("lessons") ?? true;
  }

  /** Whether the student has changed the open step's problem. */
  get edited(): boolean {
    const { marking, step } = this.open.value as Sitting;
    return this.#store.history.canUndo.value || marking.answers.value.has(step);
  }

  enter({ lesson, step, answers }: Bookmark): void {
    this.#store.alert.value = undefined;
    this.#store.amend({ lesson, step, answers });
  }

  go(step: number): void {
    this.#store.amend({ step });
  }

  leave(): void {
    batch(() => {
      this.#store.selected.value = undefined;
      this.#store.history.rejoin();
      this.#store.amend(NO_LESSON);
    });
  }

  /** Puts the step's own scene back, as one step of undo. */
  reset(): void {
    const { lesson, step } = this.open.value as Sitting;
    this.#store.edit((scene) => ({ ...lesson.steps[step - 1].scene, ...presentationOf(scene) }));
  }

  refuse(error: unknown, failing: string): void {
    const { code, message } = failureOf(error);
    this.#store.alert.value = `${failing} ${message}`;
    this.#send("svm-error", { code, message });
  }

  async #follow(): Promise<void> {
    const turn = ++this.#turn;
    const { history, scene } = this.#store;
    // A link to a lesson that brings no answers keeps those given so far.
    const { lesson: key, step = 1, answers = this.visited.value.get(key ?? "")?.answers } = scene.value;
    const open = this.open.value?.key === key ? this.open.value : undefined;
    if (!key) {
      this.#close();
      // A scene with no lesson was put in the step's place; the visitor's own stays one undo away.
      const arrived = scene.value;
      history.rejoin();
      history.commit(arrived);
      return;
    }
    const sameAnswers = open && answers === this.packed.value;
    if (sameAnswers && open.step === step && history.branched.value) return;
    try {
      const lesson = open?.lesson ?? (await findLesson(key));
      const sheet = !sameAnswers && answers ? readAnswers(lesson, await unpack(answers)) : new Map();
      if (turn !== this.#turn) return;
      if (!sameAnswers) this.open.value?.marking.stop();
      const marking: Marking = sameAnswers
        ? open.marking
        : new Marking(this.#store, lesson, sheet, {
            changed: () => this.#save(lesson, marking),
            solved: (step) =>
              this.#send("svm-task", { lesson: CATALOGUE.has(key) ? key : lesson.title, step, solved: true }),
          });
      this.packed.value = answers;
      this.#show({ key, lesson, marking, step: Math.min(step, lesson.steps.length + 1) });
    } catch (error) {
      if (turn !== this.#turn) return;
      this.leave();
      this.refuse(error, "This lesson cannot be opened.");
    }
  }

  #show(sitting: Sitting): void {
    const store = this.#store;
    const { lesson, marking, step } = sitting;
    const { scene: start } = lesson.steps[Math.min(step, lesson.steps.length) - 1];
    const results = step > lesson.steps.length;
    const controls = results ? ["legend"] : start.controls;
    const scene: Scene = {
      ...(marking.answers.value.get(Math.min(step, lesson.steps.length))?.scene ?? start),
      view: results ? undefined : start.view,
      controls: controls && [...controls, "legend", "viewport"],
      locked: start.locked,
      ...carried(store.scene.value),
      step: step > 1 ? step : undefined,
      answers: this.packed.value,
    };
    this.#unwatch?.();
    batch(() => {
      this.open.value = sitting;
      store.selected.value = undefined;
      store.tool.value = "point";
      store.history.branch(scene);
    });
    this.#unwatch = marking.watch(step);
    this.#remember();
  }

  /** The answers live in the scene, and so in the address, where a reload finds them. */
  async #save(lesson: Lesson, marking: Marking): Promise<void> {
    const answers = marking.answers.value;
    const packed = await pack(writeAnswers(lesson, answers));
    if (this.open.value?.marking !== marking) return;
    if (marking.answers.value !== answers) return this.#save(lesson, marking);
    this.packed.value = packed;
    this.#store.amend({ answers: packed });
    this.#remember();
  }

  #remember(): void {
    const { key, lesson } = this.open.value as Sitting;
    this.visited.value = new Map(this.visited.value).set(key, {
      answers: this.packed.value,
      title: lesson.title,
    });
  }

  #close(): void {
    this.#unwatch?.();
    this.open.value?.marking.stop();
    this.open.value = undefined;
  }
}
