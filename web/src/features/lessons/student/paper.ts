import { batch, computed } from "@preact/signals-core";
import { resolveScene } from "../../../scene/resolve.ts";
import type { Scene } from "../../../scene/scene.ts";
import type { Store } from "../../../state/store.ts";
import { canonical, digest, identityOf } from "../digest.ts";
import { type Lesson, lessonFor } from "../lesson.ts";
import { type Item, itemsOf, itemsOfStep } from "../marking/items.ts";
import { type Attempt, answersByStep, asksSomething, attemptOf } from "../marking/matching.ts";
import { type Answer, isTried, type Sheet, writeScene } from "../marking/sheet.ts";
import { placeOf } from "../shelf.ts";
import { isUntouched } from "../step-rules.ts";
import { OwnMarks } from "./own-marks.ts";
import { type Standing, standingAt } from "./standing.ts";

/** The student's own answers to one lesson. They live in the store's progress. */
export class Paper {
  readonly place: string;
  /** By the step's index. An answer to a step that has since been set differently is left out. */
  readonly answers = computed(() => this.#load());
  readonly #marks: OwnMarks;

  readonly #store: Store;
  readonly #given: Lesson;
  /** A name is given once for all lessons, but a sheet keeps the one that its personal steps were made from. */
  readonly #student = computed(
    () => (this.#stored()?.student ?? this.#store.progress.get("student") ?? "") as string,
  );
  readonly #lesson = computed(() => lessonFor(this.#given, this.#student.value));
  readonly #solved: (index: number) => void;
  /** The steps whose answers the student has changed, and has not yet been told are right. */
  readonly #changed = new Set<number>();

  constructor(store: Store, lesson: Lesson, solved: (index: number) => void) {
    this.#store = store;
    this.#solved = solved;
    this.#given = lesson;
    this.place = placeOf(lesson);
    this.#marks = new OwnMarks(store, this);
    this.#mark();
  }

  get student(): string {
    return this.#student.value;
  }

  /** As this student gets it. */
  get lesson(): Lesson {
    return this.#lesson.value;
  }

  get ready(): boolean {
    return Boolean(this.#given.graded) || this.#marks.ready;
  }

  get standing(): Standing {
    return standingAt(this.#store.progress, this.place);
  }

  sheet(answers = this.answers.value): Sheet {
    const { id, title, steps } = this.lesson;
    const written = steps.flatMap((step, index) =>
      asksSomething(step) ? [{ ...answers[index], step: step.id, title: step.title, setup: step.setup }] : [],
    );
    return { version: 2, lesson: title, id, student: this.student || undefined, answers: written };
  }

  attempt(index: number): Attempt {
    // The limit on a file's cells is not for the student's own work.
    return attemptOf(this.lesson.steps[index], this.answers.value[index], (_, input) => resolveScene(input));
  }

  /** The mark that the student sees for an item. Graded homework shows none. */
  markOf(item: Item) {
    return this.#marks.of(item);
  }

  isRight(item?: Item): boolean {
    const mark = item && this.markOf(item);
    return mark?.state === "right" && mark.fresh;
  }

  isAnswered({ index, kind }: Item): boolean {
    if (kind === "question") return Boolean(this.answers.value[index]?.reply?.trim());
    const { scene } = this.attempt(index);
    return scene !== undefined && !isUntouched(this.lesson.steps[index], scene);
  }

  /** Whether there is no more to do: it is right or, where the page cannot say, answered. */
  isDone(item: Item): boolean {
    const unjudged = item.kind === "question" && this.lesson.steps[item.index].question;
    const final = unjudged && (unjudged.type === "text" || unjudged.predict);
    return this.lesson.graded || final ? this.isAnswered(item) : this.isRight(item);
  }

  recordScene(index: number, scene: Scene, edited: boolean): void {
    if (edited) this.#changed.add(index);
    this.#record(index, { scene: writeScene(scene, this.lesson.steps[index].scene) });
  }

  recordReply(index: number, reply: string, scene: Scene): void {
    const { question, check, scene: start } = this.lesson.steps[index];
    const choices = question?.type === "choice" ? question.choices : undefined;
    const replyScene =
      question?.type === "number" && !question.predict ? writeScene(scene, start) : undefined;
    if (!check) this.#changed.add(index);
    this.#record(index, { reply, choices, replyScene });
  }

  /** Takes the answers on a sheet in the place of these. */
  adopt(sheet: Sheet): void {
    this.#write(this.#usable(sheet), sheet.student);
    this.noteSaved();
  }

  /** Another name gives a personal step other points, and so takes its answer away. */
  rename(student: string): void {
    const alike = identityOf(student) === identityOf(this.student);
    const kept = this.#load().map((answer, index) =>
      alike || !this.#given.steps[index].personal ? answer : undefined,
    );
    this.#write(kept, student.trim());
  }

  note(change: Standing): void {
    this.#store.progress.set(`standing/${this.place}`, { ...this.standing, ...change });
  }

  noteSaved(): void {
    this.note({ saved: this.standing.work });
  }

  #usable(sheet: Sheet): (Answer | undefined)[] {
    return answersByStep(this.#given, sheet).map((answer, index) => {
      const { setup } = this.#given.steps[index];
      return isTried(answer) && (answer?.setup ?? setup) === setup ? answer : undefined;
    });
  }

  #stored(): Sheet | undefined {
    return this.#store.progress.get(this.place) as Sheet | undefined;
  }

  #load(): (Answer | undefined)[] {
    const sheet = this.#stored();
    return sheet ? this.#usable({ ...sheet, id: this.#given.id }) : [];
  }

  /** It reads the tab's copy afresh, since another playground on the page may have this lesson open at another step. */
  #record(index: number, change: Partial<Answer>): void {
    const answers = this.#load();
    answers[index] = { ...answers[index], ...change } as Answer;
    this.#write(answers);
  }

  #write(answers: (Answer | undefined)[], student?: string): void {
    const { progress } = this.#store;
    batch(() => {
      if (student !== undefined) progress.set("student", student);
      progress.set(this.place, { ...this.sheet(answers), student: (student ?? this.student) || undefined });
    });
    this.#mark();
  }

  textOf({ index, kind }: Item): string {
    const answer = this.answers.value[index];
    return JSON.stringify((kind === "task" ? answer?.scene : answer) ?? null);
  }

  #noteStanding(): void {
    const items = itemsOf(this.lesson);
    const answered = items.filter((item) => this.isAnswered(item));
    const work = answered.length
      ? digest(canonical([this.student, answered.map((item) => this.textOf(item))]))
      : undefined;
    this.note({ done: items.filter((item) => this.isDone(item)).length, of: items.length, work });
  }

  #mark(): void {
    if (!this.#given.graded) this.#marks.update(() => this.#announce());
    if (this.ready || this.answers.value.length) this.#noteStanding();
  }

  #announce(): void {
    this.#noteStanding();
    for (const index of this.#changed) {
      const [first] = itemsOfStep(this.lesson.steps[index], index);
      if (first.worth && this.isRight(first) && this.#changed.delete(index)) this.#solved(index);
    }
  }
}
