import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { checkbox } from "../../../ui/fields.ts";
import { iconButton } from "../../../ui/icons.ts";
import type { Course } from "../course.ts";
import type { Lesson } from "../lesson.ts";
import { lessonHandout } from "../lesson-handout.ts";
import type { LessonSource, StepSource } from "../lesson-schema.ts";
import { readLesson } from "../opening.ts";
import { fileName, saveJson } from "../pass-on.ts";
import { placeOf } from "../shelf.ts";
import type { Draft } from "./draft.ts";
import { lineField } from "./editor-fields.ts";

export const cautions = (texts: readonly string[] = []) =>
  texts.map((text) => html`<p class="caution">${text}</p>`);

/** A button for what cannot be undone: the first press only shows the second. */
export const confirming = (label: string, sure: string, action: () => void) =>
  html`<details class="confirming"><summary>${label}</summary><button @click=${action}>${sure}</button></details>`;

function stepLine(draft: Draft, steps: StepSource[], index: number, warnings?: string[]) {
  const { title } = steps[index];
  const move = (by: number) => () =>
    draft.change({ steps: steps.with(index, steps[index + by]).with(index + by, steps[index]) });
  return html`<li>
    <div class="row">
      <button class="link" @click=${() => draft.edit(index)}>${index + 1}. ${title}</button>
      <span class="upward">${iconButton("chevron", `Move “${title}” up`, move(-1), index === 0)}</span>
      ${iconButton("chevron", `Move “${title}” down`, move(1), index === steps.length - 1)}
    </div>
    ${cautions(warnings)}
  </li>`;
}

function finishing(course: Course, draft: Draft, lesson: Lesson) {
  const { progress } = course.store;
  const tryIt = () => {
    // Each trial starts from nothing, as a student's first visit does.
    for (const key of [placeOf(lesson), `standing/${placeOf(lesson)}`]) progress.set(key, undefined);
    course.attempt(() => readLesson(course, lesson), "This lesson cannot be opened.");
  };
  const save = () => {
    saveJson(fileName(lesson.title, lesson.graded ? "with answers" : "lesson"), lesson.source);
    course.roll.offer(lesson, true);
    draft.set({ unsaved: false });
  };
  return html`<div class="handout">
      <button @click=${tryIt}>Try it as a student</button>
      <button class=${draft.unsaved ? "primary" : ""} @click=${save}>Save my copy</button>
    </div>
    <p class="help">${lesson.graded ? "Your copy holds the answers, and you need it to mark. Give students the handout:" : "For students:"}</p>
    ${lessonHandout(lesson)}`;
}

/** The lesson as a whole: its title, its steps in order, and the ways to try it and to hand it out. */
export function outline(course: Course, draft: Draft, warnings: readonly string[][]) {
  const { title, graded, steps } = draft.source.value as LessonSource;
  const { lesson } = draft.parsed.value;
  const another = () => {
    draft.set({ source: undefined });
    draft.write();
  };
  return html`${lineField("The lesson’s title", title, (text) => draft.change({ title: text }))}
    ${checkbox("Graded: students see no verdicts", Boolean(graded), (on) => draft.change({ graded: on || undefined }))}
    ${steps.length ? nothing : html`<p>Set the playground up as a step should start, and press <b>Add as a step</b>.</p>`}
    <ul class="marks">${repeat(
      steps,
      ({ id }) => id,
      (_, index) => stepLine(draft, steps, index, warnings[index]),
    )}</ul>
    ${lesson ? finishing(course, draft, lesson) : nothing}
    ${steps.length ? confirming("Start another lesson", draft.unsaved ? "Discard this one, which is not saved" : "Put this one away", another) : nothing}`;
}
