import { computed, signal } from "@preact/signals-core";
import type { Scope } from "../../../state/live.ts";
import { type Lesson, lessonFor } from "../lesson.ts";
import { type ClassRow, type Marked, markHandIn, rowOf } from "../marking/class-list.ts";
import type { HandIn } from "../marking/hand-ins.ts";
import { type Attempt, attemptsOf } from "../marking/matching.ts";
import type { Sheet } from "../marking/sheet.ts";
import { type Roll, trainerAside } from "./roll.ts";

/** Someone's answers, open to be looked at. Nothing that happens on the page can change them or their marks. */
export class Review {
  /** As that student got it. */
  readonly lesson: Lesson;
  readonly attempts: readonly Attempt[];
  readonly handIn: HandIn;
  readonly sheet: Sheet;
  /** Whether the copy of the lesson is the one that came with the answers. */
  readonly borrowed: boolean;
  readonly row;

  /** It throws an `SvmError` if the sheet cannot be read as this lesson's. */
  constructor(scope: Scope, roll: Roll, lesson: Lesson, handIn: HandIn, borrowed: boolean) {
    this.handIn = handIn;
    this.sheet = handIn.sheet as Sheet;
    this.borrowed = borrowed;
    this.lesson = lessonFor(lesson, this.sheet.student ?? "");
    this.attempts = attemptsOf(this.lesson, this.sheet);
    const marked = signal<Marked | undefined>(undefined);
    this.row = computed(
      (): ClassRow | undefined =>
        marked.value && rowOf(lesson, marked.value, borrowed ? {} : roll.given.value.marks),
    );
    if (lesson.handout) return;
    markHandIn(lesson, handIn, trainerAside(scope.store, scope.signal)).then(
      (result) => (marked.value = result),
      // Marking is cancelled only when the element leaves the page.
      () => {},
    );
  }
}
