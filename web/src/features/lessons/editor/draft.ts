import { computed, signal } from "@preact/signals-core";
import { invalid } from "../../../scene/invalid.ts";
import { forbiddenChanges } from "../../../scene/permission.ts";
import { failureOf } from "../../../state/failure.ts";
import { CATALOGUE } from "../catalogue.ts";
import type { Course } from "../course.ts";
import { type Lesson, parseLesson } from "../lesson.ts";
import type { LessonSource, StepSource } from "../lesson-schema.ts";
import { requireAnswers } from "../marking/mark-sheet.ts";
import type { Sitting } from "../staging.ts";
import { rulesOf } from "../step-rules.ts";

interface State {
  source?: LessonSource;
  shown?: boolean;
  unsaved?: boolean;
  /** The id of the step whose form is open. */
  editing?: string;
}

/** It starts with a letter, so that it is never taken for a step's number. */
export const newId = () => `s${Math.random().toString(36).slice(2, 10)}`;

/** Writes in the ids that answers have been matched by so far, so that they stay through any edit. */
function withIds({ id, source, steps }: Lesson): LessonSource {
  return { ...source, id, steps: source.steps.map((step, index) => ({ ...step, id: steps[index].id })) };
}

/** The file counts its steps from 0, and the editor from 1. */
const inWords = (message: string) =>
  message
    .replace(
      /^steps\.(\d+)\.?([\w.]*)/,
      (_, index, field) => `Step ${Number(index) + 1}, ${field.replace(/\.\d+/g, "").replaceAll(".", " ")}`,
    )
    .replace(/^(title|steps): /, "")
    .replace("this field is missing", "fill this in");

/** The lesson that the lecturer is writing. It is the file's own JSON, and the tab keeps it. */
export class Draft {
  readonly #course: Course;
  readonly #state;
  readonly source = computed(() => this.#state.value.source);
  readonly parsed = computed((): { lesson?: Lesson; fault?: string } => {
    try {
      return { lesson: parseLesson(JSON.parse(JSON.stringify(this.source.value ?? {}))) };
    } catch (error) {
      return { fault: inWords(failureOf(error).message) };
    }
  });

  constructor(course: Course) {
    this.#course = course;
    this.#state = signal((course.store.progress.get("draft") ?? {}) as State);
  }

  get shown(): boolean {
    return Boolean(this.#state.value.shown) && this.#course.roams && !this.#course.open.value;
  }

  get unsaved(): boolean {
    return Boolean(this.#state.value.unsaved && this.source.value?.steps.length);
  }

  /** The index of the step whose form is open, or −1. */
  get editing(): number {
    return this.source.value?.steps.findIndex(({ id }) => id === this.#state.value.editing) ?? -1;
  }

  set(change: State): void {
    this.#state.value = { ...this.#state.value, ...change };
    this.#course.store.progress.set("draft", this.#state.value);
  }

  /** Shows the editor, on the lesson being written or else on a new one. */
  write(source = this.source.value): void {
    const unsaved = source === this.source.value && this.unsaved;
    this.#course.leave();
    this.set({
      source: source ?? { version: 1, id: newId(), title: "My lesson", steps: [] },
      shown: true,
      unsaved,
    });
  }

  /** Shows the editor on the lesson that is open. */
  editOpen(): Promise<void> {
    const course = this.#course;
    const { key, lesson: open } = course.open.value as Sitting;
    const read = async () => {
      if (open.id === this.source.value?.id && this.unsaved) return () => this.write();
      if (this.unsaved) throw invalid("Save or discard the one that you are writing first.");
      const lesson = (await course.shelf.copyOf(open, key))?.lesson ?? open;
      requireAnswers(lesson);
      return () => this.write({ ...withIds(lesson), ...(CATALOGUE.has(key) && { id: newId() }) });
    };
    return course.attempt(read, "This lesson cannot be edited.");
  }

  /** Opens a step's form. Its checks are picked from the playground, so that must be where the step can lead. */
  edit(index: number): void {
    const step = this.parsed.value.lesson?.steps[index];
    this.set({ editing: this.source.value?.steps[index].id });
    if (step && forbiddenChanges(rulesOf(step), step.scene, this.#course.store.work.value).length)
      this.showStart();
  }

  /** Puts the open step's start on the playground, as one step of undo. */
  showStart(): void {
    const step = this.parsed.value.lesson?.steps[this.editing];
    const start = step?.before ?? step?.scene;
    if (!start) return;
    this.#course.store.edit(() => start);
    this.#course.store.look({ view: start.view });
  }

  change(change: Partial<LessonSource>): void {
    this.set({ source: { ...(this.source.value as LessonSource), ...change }, unsaved: true });
  }

  /** Changes the step whose form is open. */
  changeStep(change: (step: StepSource) => Partial<StepSource>): void {
    const { steps } = this.source.value as LessonSource;
    const step = steps[this.editing];
    if (step) this.change({ steps: steps.with(this.editing, { ...step, ...change(step) }) });
  }
}
