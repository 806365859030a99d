import { html, nothing } from "lit";
import type { Course } from "../course.ts";
import { resultLine, scoreLine, WORDS } from "../findings.ts";
import { type Item, itemsOf } from "../marking/items.ts";
import { scoreOf } from "../marking/mark-sheet.ts";
import { prose } from "../prose.ts";
import { handIn } from "./hand-in.ts";
import type { Paper } from "./paper.ts";

function summary(paper: Paper, items: Item[]): string {
  if (paper.lesson.graded && items.length) {
    const answered = items.filter((item) => paper.isAnswered(item)).length;
    return `${answered} of ${items.length} answered. Your lecturer marks them.`;
  }
  const marks = items.map((item) => paper.markOf(item));
  if (marks.some((mark) => !mark?.fresh)) return "Training the answers again…";
  return scoreLine(
    items,
    marks.map((mark) => mark && scoreOf(mark)),
  );
}

/** Every task and question with how it stands, and the answers to hand in. */
export function results(course: Course, paper: Paper, key: string) {
  const { lesson } = paper;
  const items = itemsOf(lesson);
  const line = (item: Item) => {
    const mark = paper.markOf(item);
    const word = lesson.graded
      ? paper.isAnswered(item)
        ? "Answered"
        : "Not answered"
      : mark
        ? WORDS[item.kind][mark.state]
        : "…";
    return resultLine(
      item,
      word,
      () => course.go(item.index + 1),
      mark?.state === "untried" ? undefined : mark,
    );
  };
  return html`<p role="status">${summary(paper, items)}</p>
    <ul class="marks">${items.map(line)}</ul>
    ${items.length ? handIn(course, paper, key) : nothing}
    ${lesson.credit ? html`<p class="help">${prose(lesson.credit)}</p>` : nothing}`;
}
