import { html, nothing } from "lit";
import { iconButton } from "../../ui/icons.ts";
import { keyed } from "../../ui/keyed.ts";
import { numberOf } from "./catalogue.ts";
import type { Course } from "./course.ts";
import { TICK } from "./findings.ts";
import { prose } from "./prose.ts";
import type { Sitting } from "./staging.ts";

export interface CardParts {
  /** The line above the heading, where it is not the lesson's title. */
  about?: string;
  /** The heading of the page of results. */
  lastHeading: string;
  body: unknown;
  /** A word for a step that is done, such as "solved". */
  done(index: number): string | undefined;
  /** The way on from the page of results. */
  last: unknown;
}

function dots(course: Course, { lesson, step }: Sitting, done: CardParts["done"]) {
  return lesson.steps.map(({ title }, index) => {
    const word = done(index);
    return html`<button class="dot ${word ?? ""}" title=${title} aria-current=${step === index + 1 ? "step" : nothing}
      aria-label="Step ${index + 1}: ${title}${word ? `, ${word}` : ""}" @click=${() => course.go(index + 1)}>
      ${word === "solved" ? TICK : index + 1}
    </button>`;
  });
}

export const paragraphs = (text: readonly string[]) => text.map((each) => html`<p>${prose(each)}</p>`);

/** A page of a lesson: its heading, its body, and the way on. */
export function cardFrame(
  course: Course,
  sitting: Sitting,
  { about, lastHeading, body, done, last }: CardParts,
) {
  const { key, lesson, step } = sitting;
  const number = numberOf(key);
  const count = lesson.steps.length;
  const next = html`<button class="primary" @click=${() => course.go(step + 1)}>${step < count ? "Next" : "Finish"}</button>`;
  return html`<section class="lesson" aria-label="Lesson">
    <div class="heading">
      <p class="help">${about ?? `${number ? `Lesson ${number} · ` : ""}${lesson.title}`}</p>
      ${course.roams ? iconButton("close", "Leave the lesson", () => course.leave()) : nothing}
      <h2 tabindex="-1">${lesson.steps[step - 1]?.title ?? lastHeading}</h2>
    </div>
    ${keyed(sitting, html`<div class="body" tabindex="0" role="group" aria-label="This step">${body}</div>`)}
    <nav aria-label="Steps"><div class="dots">${dots(course, sitting, done)}</div>${step > count ? last : next}</nav>
  </section>`;
}
