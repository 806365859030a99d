import { batch, computed, signal, untracked } from "@preact/signals-core";
import { unpack } from "../../scene/pack.ts";
import { bare } from "../../scene/parts.ts";
import { shows } from "../../scene/permission.ts";
import type { Bookmark, Scene } from "../../scene/scene.ts";
import { failureOf } from "../../state/failure.ts";
import { during, type Scope } from "../../state/live.ts";
import type { Store } from "../../state/store.ts";
import { CATALOGUE } from "./catalogue.ts";
import { Review } from "./class/review.ts";
import { Roll } from "./class/roll.ts";
import { handoutOf, type Lesson, lessonFor, parseLesson, type Step } from "./lesson.ts";
import type { HandIn } from "./marking/hand-ins.ts";
import { asksSomething, attemptsOf, isFor } from "./marking/matching.ts";
import { checkSheet, type Sheet } from "./marking/sheet.ts";
import { Shelf } from "./shelf.ts";
import { awaited, type Sitting, stageOf } from "./staging.ts";
import { Paper } from "./student/paper.ts";
import { modelVeil } from "./veil.ts";

/** The built-in lessons that had fewer steps in version 1, whose links to answers name the page after the last. */
const FIRST_LENGTHS = new Map(Object.entries({ margin: 3, choosing: 3, "soft-margin": 3, cats: 6 }));

/** Gives a lesson as its students get it. */
const forStudents = (lesson: Lesson) =>
  lesson.graded && !lesson.handout ? parseLesson(handoutOf(lesson.source)) : lesson;

/** Opens lessons and answers, and turns their pages. Each `read…` checks all, and gives a function that cannot fail. */
export class Course {
  readonly open = signal<Sitting | undefined>(undefined);
  readonly store: Store;
  readonly shelf: Shelf;
  readonly roll: Roll;

  readonly #scope: Scope;
  readonly #send: (type: string, detail: unknown) => void;
  readonly #veil: (on: boolean) => void;

  constructor(scope: Scope, element: HTMLElement) {
    const { store } = scope;
    this.store = store;
    this.#scope = scope;
    this.#veil = modelVeil(scope);
    this.shelf = new Shelf(store.progress);
    this.roll = new Roll(scope, this.shelf);
    this.#send = (type, detail) =>
      element.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
    // An element that is moved within its document starts again with a lesson open.
    if (store.visit.peek()) this.enter(store.snapshot.peek());
    during(scope, () => {
      if (store.visit.value || !this.open.peek()) return;
      this.open.value = undefined;
      this.#veil(false);
      untracked(() => store.progress.set("review", undefined));
    });
  }

  /** Whether the page, as its host set it up, lets the student move between lessons. */
  get roams(): boolean {
    return shows(this.store.hostPolicy.value, "lessons");
  }

  readonly #working = computed(() => {
    const { paper, step = 0 } = this.open.value ?? {};
    const shown = paper?.lesson.steps[step - 1];
    return paper && shown && !awaited(paper, step - 1) ? shown : undefined;
  });

  /** The step whose controls the student has now. */
  get working(): Step | undefined {
    return this.#working.value;
  }

  /** Another step of the open lesson is only a turn of the page, unless the lesson is asked for `afresh`. */
  async read(bookmark: Bookmark, afresh = false): Promise<() => void> {
    const { lesson: asked = "", step = 1, answers, behind } = bookmark;
    const { progress, guest } = this.store;
    const open = this.open.value?.key === asked ? this.open.value : undefined;
    const resumed = behind && bare(bookmark as Scene);
    if (open?.paper && !answers && !resumed && !afresh) return () => open.step === step || this.go(step);

    const found = await this.shelf.find(asked);
    const sheet = answers === undefined ? undefined : checkSheet(await unpack(answers));
    const last = (sheet?.version === 1 && FIRST_LENGTHS.get(asked)) || found.steps.length;
    // Answers in a link were handed in. Those that a host kept, and now sets back, are the student's own.
    if (sheet && !resumed && (!guest.value || step > last))
      return this.readAnswers({ file: "link", sheet: { ...sheet, handout: asked } });
    const reviewed = progress.get("review") as { key: string; handIn: HandIn } | undefined;
    if (!sheet && resumed && reviewed?.key === asked) return this.readAnswers(reviewed.handIn, step);

    const lesson = forStudents(found);
    if (sheet) attemptsOf(lessonFor(lesson, sheet.student ?? ""), sheet);
    return () => {
      const key = lesson === found ? asked : this.shelf.keyFor(found);
      if (!CATALOGUE.has(key) && !this.shelf.isBorrowed(key)) this.roll.offer(found, false);
      this.#sit(key, lesson, step, sheet, resumed);
    };
  }

  /** The lecturer's own copy marks the answers. Only where there is none does the copy that came with them. */
  async readAnswers(given: HandIn, step = Infinity): Promise<() => void> {
    const sheet = given.sheet as Sheet;
    const named = { id: sheet.id, title: sheet.lesson };
    const open = this.open.value;
    const own = await this.shelf.copyOf(named, open?.key);
    // A student who has the lesson open may have a newer handout than the one in their file.
    const current = open?.paper && isFor(sheet, open.lesson) ? open.key : undefined;
    const key = own?.key ?? current ?? sheet.handout ?? open?.key;
    const lesson = own?.lesson ?? (await this.shelf.lessonOfAnswers(named, key));
    const review = (handIn: HandIn) => new Review(this.#scope, this.roll, lesson, handIn, !own);
    attemptsOf(lessonFor(lesson, sheet.student ?? ""), sheet);
    if (own) await this.roll.restore();
    return () => {
      if (own) this.roll.markWith(own.lesson);
      else this.shelf.distrust(key as string);
      const listed = !own || this.roll.handIns.value.includes(given) ? given : this.roll.add([given])[0];
      const opened = review(listed);
      this.store.progress.set("review", { key, handIn: listed });
      this.#show({ key: key as string, lesson: opened.lesson, step, review: opened });
    };
  }

  /** When something fails to open, the last student's marks must not stay on screen to be taken for its own. */
  async orCloseReview<Result>(reading: Promise<Result>): Promise<Result> {
    try {
      return await reading;
    } catch (error) {
      if (this.open.value?.review) await this.closeReview();
      throw error;
    }
  }

  /** Runs one of the `read…` methods and what it gives. If that fails, it says why, after `failing`. */
  async attempt(read: () => Promise<() => void>, failing: string): Promise<void> {
    try {
      const open = await this.orCloseReview(read());
      this.store.alert.value = undefined;
      open();
    } catch (error) {
      const { code, message } = failureOf(error);
      this.store.alert.value = `${failing} ${message}`;
      // The class's table covers the page's messages.
      if (this.roll.shown.value) this.roll.notice.value = this.store.alert.value;
      this.#send("svm-error", { code, message });
    }
  }

  enter(bookmark: Bookmark): Promise<void> {
    return this.attempt(() => this.read(bookmark, true), "This lesson cannot be opened.");
  }

  go(step: number): void {
    // An answer is recorded as its gesture ends, and a formula may have been typed a moment ago.
    this.store.history.end();
    this.#show({ ...(this.open.value as Sitting), step });
  }

  leave(): void {
    this.store.history.end();
    this.store.selected.value = undefined;
    this.store.leave();
  }

  /** Goes from someone's answers to the lesson itself. With `adopt`, they become the student's own. */
  async closeReview(adopt = false): Promise<void> {
    const { key, review } = this.open.value as Sitting;
    const lesson = forStudents(await this.shelf.find(key));
    if (adopt) this.roll.remove(review?.handIn.file);
    this.#sit(key, lesson, 1, adopt ? review?.sheet : undefined);
    const changed = review?.attempts.flatMap((attempt, at) => (attempt.otherEdition ? at + 1 : []));
    if (adopt && changed?.length)
      this.store.alert.value = `The lesson has changed since. These steps need doing again: ${changed.join(", ")}.`;
  }

  #sit(key: string, lesson: Lesson, step: number, sheet?: Sheet, resumed?: Scene): void {
    const { progress } = this.store;
    progress.set("review", undefined);
    const paper = new Paper(this.store, lesson, (index) =>
      this.#send("svm-task", {
        lesson: CATALOGUE.has(key) ? key : lesson.title,
        step: index + 1,
        solved: true,
      }),
    );
    if (sheet) paper.adopt(sheet);
    if (!CATALOGUE.has(key)) this.shelf.list(lesson, key);
    // What is on screen is a graded answer, so an older screen or someone else's must not take its place.
    const answering = lesson.graded && lesson.steps[step - 1] && asksSomething(lesson.steps[step - 1]);
    this.#show({ key, lesson: paper.lesson, step, paper }, answering ? undefined : resumed);
  }

  #show(asked: Sitting, resumed?: Scene): void {
    const { store } = this;
    const { key, paper } = asked;
    // A student's name may have changed the lesson since it was last shown.
    const lesson = paper?.lesson ?? asked.lesson;
    const step = Math.min(asked.step, lesson.steps.length + 1);
    const sitting = { ...asked, lesson, step };
    const { start, scene, rules, veiled } = stageOf(sitting);
    batch(() => {
      this.#veil(veiled);
      this.open.value = sitting;
      paper?.note(step > lesson.steps.length ? { step: undefined, finished: true } : { step });
      store.selected.value = undefined;
      store.tool.value = "point";
      store.enter({ lesson: key, id: paper?.place ?? "none", step, rules }, start, resumed ?? scene);
    });
  }
}
