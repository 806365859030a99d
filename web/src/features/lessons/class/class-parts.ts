import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { Course } from "../course.ts";
import type { Lesson } from "../lesson.ts";
import { type ClassRow, givenKey } from "../marking/class-list.ts";
import type { Mark } from "../marking/mark-sheet.ts";
import { readingsOf } from "../marking/typed-number.ts";
import type { Roll } from "./roll.ts";

/** The box in which the lecturer marks a row's item. Emptying it takes the mark away, and Enter goes to the next. */
export function markBox(roll: Roll, row: ClassRow, at: number) {
  const mark = row.marks?.[at] as Mark;
  const { worth, title } = mark.item;
  const shown = String(row.scores[at] ?? "");
  const change = ({ target }: Event) => {
    const box = target as HTMLInputElement;
    const [score] = readingsOf(box.value);
    const valid = !box.value.trim() || (score >= 0 && score <= worth);
    box.setCustomValidity(valid ? "" : `Give a mark from 0 to ${worth}.`);
    box.reportValidity();
    if (valid) roll.give({ [givenKey(roll.copy.value as Lesson, row, mark)]: score });
    else box.value = shown;
  };
  const downward = ({ key, target }: KeyboardEvent) => {
    const column = [
      ...((target as Element).closest("table")?.querySelectorAll<HTMLElement>(`[data-item="${at}"]`) ?? []),
    ];
    if (key === "Enter") column[column.indexOf(target as HTMLElement) + 1]?.focus();
  };
  return html`<label class="row given">
    <input type="text" inputmode="decimal" aria-label="Mark for ${row.student || row.file}, ${title}" .value=${live(shown)} data-item=${at} @change=${change} @keydown=${downward} />
    <span class="help">of ${worth}</span>
  </label>`;
}

/** Opens a copy of the lesson as the one to mark with. No marks from another copy stay on screen. */
export function markWith(course: Course, lesson: Lesson): void {
  const { review, step } = course.open.value ?? {};
  course.roll.choose(lesson);
  if (review?.borrowed) course.leave();
  else if (review)
    course.attempt(() => course.readAnswers(review.handIn, step), "These answers cannot be opened.");
}

export function rivalNotice(course: Course) {
  const { rival } = course.roll;
  const other = course.roll.undecided;
  if (!other) return nothing;
  return html`<div class="caution">
    <p>A different copy of “${other.title}” was opened later. The copy that you opened first gives the marks.</p>
    <button class="link" @click=${() => markWith(course, other)}>The later one is mine: mark with it</button>
    <button class="link" @click=${() => (rival.value = undefined)}>Keep the first</button>
  </div>`;
}
