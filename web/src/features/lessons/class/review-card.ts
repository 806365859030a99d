import { html, nothing } from "lit";
import { rounded } from "../../../ui/format.ts";
import { cardFrame, paragraphs } from "../card-frame.ts";
import type { Course } from "../course.ts";
import { findings, resultLine, scoreLine, WORDS } from "../findings.ts";
import { type Item, itemsOf, itemsOfStep } from "../marking/items.ts";
import { prose } from "../prose.ts";
import { placeOf } from "../shelf.ts";
import type { Sitting } from "../staging.ts";
import { standingAt } from "../student/standing.ts";
import { markBox, rivalNotice } from "./class-parts.ts";
import type { Review } from "./review.ts";

function standingOf({ lesson, row, attempts }: Review, item: Item) {
  const at = itemsOf(lesson).findIndex(({ title }) => title === item.title);
  const [mark, score] = [row.value?.marks?.[at], row.value?.scores[at]];
  const { scene, reply } = attempts[item.index];
  const given = (item.kind === "task" ? scene : reply) ? "Answered" : "Not answered";
  const word =
    mark?.state === "open" && score !== undefined
      ? `${score} of ${item.worth}`
      : mark && WORDS[item.kind][mark.state];
  return { at, mark, word: word ?? (lesson.handout || at < 0 ? given : "…") };
}

function stepPage(course: Course, review: Review, index: number) {
  const step = review.lesson.steps[index];
  const { reply = "" } = review.attempts[index];
  const box = (item: Item) => {
    const { at, mark, word } = standingOf(review, item);
    const asked = item.kind === "question";
    const row = review.row.value;
    return html`<div class="ask ${mark?.state === "right" ? "solved" : ""}">
      <p>${prose((asked && step.question?.ask) || step.ask)}</p>
      ${asked && reply ? html`<blockquote>${step.question?.type === "choice" && step.question.choices.includes(reply) ? prose(reply) : reply}</blockquote>` : nothing}
      <p><b>${word}</b>${mark?.expected === undefined || mark.state === "right" ? "" : `. The answer is ${rounded(mark.expected, 4)}.`}</p>${findings(mark)}
      ${row && mark?.state === "open" && !review.borrowed ? markBox(course.roll, row, at) : nothing}
    </div>`;
  };
  return html`${paragraphs(step.text)}${itemsOfStep(step, index).map(box)}`;
}

/** One sheet alone is as likely to be a student's own, opened to be taken up again. */
const isOfClass = ({ roll }: Course, { borrowed, lesson }: Review) =>
  !borrowed && (lesson.graded || roll.handIns.value.length > 1);

function resultsPage(course: Course, review: Review) {
  const { lesson, borrowed, row } = review;
  const items = itemsOf(lesson);
  const line = (item: Item) => {
    const { mark, word } = standingOf(review, item);
    return resultLine(item, word, () => course.go(item.index + 1), mark);
  };
  const score = row.value && (row.value.fault ?? scoreLine(items, row.value.scores));
  const summary = lesson.handout ? "Only the lecturer’s own copy of the lesson can mark these." : score;
  const replacing = standingAt(course.store.progress, placeOf(lesson)).work !== undefined;
  const marks = html`<ul class="marks">${items.map(line)}</ul>`;
  const resume = html`<div class="handout">
    <button @click=${() => course.closeReview(true)}>Continue with these answers</button>
    <span class="help">If they are yours.${replacing ? " They take the place of those that you gave in this tab." : ""}</span>
  </div>`;
  return html`<p role="status">${summary ?? "Training the answers again…"}</p>
    ${borrowed && !lesson.handout ? html`<p class="caution">These marks come from the copy of the lesson that came with the answers. To mark them as their lecturer, open your own copy first.</p>` : nothing}
    ${borrowed ? nothing : rivalNotice(course)}
    ${isOfClass(course, review) ? html`${marks}${resume}` : html`${resume}${marks}`}`;
}

/** Someone's answers, under their name. Nothing here can be changed. */
export function reviewCard(course: Course, sitting: Sitting, review: Review) {
  const { lesson, step } = sitting;
  const student = review.sheet.student?.trim();
  const heading = student ? `Answers of ${student}` : `Answers with no name (${review.handIn.file})`;
  const done = (index: number) => {
    const marks = review.row.value?.marks?.filter(({ item }) => item.index === index) ?? [];
    return marks.length && marks.every(({ state }) => state === "right") ? "solved" : undefined;
  };
  const back = !isOfClass(course, review)
    ? nothing
    : html`<button class="primary" @click=${() => (course.roll.shown.value = true)}>The class</button>`;
  const onStep = step <= lesson.steps.length;
  return cardFrame(course, sitting, {
    about: `${onStep ? heading : lesson.title} · read-only`,
    lastHeading: heading,
    body: onStep ? stepPage(course, review, step - 1) : resultsPage(course, review),
    done,
    last: course.roams ? back : nothing,
  });
}
