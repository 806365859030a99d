import { html, nothing } from "lit";
import { fileButton } from "../../ui/file-button.ts";
import { closeMenu, menu } from "../../ui/menu.ts";
import { CATALOGUE, CREDIT, numberOf, PATH } from "./catalogue.ts";
import type { Course } from "./course.ts";
import type { Draft } from "./editor/draft.ts";
import { TICK } from "./findings.ts";
import { lessonHandout } from "./lesson-handout.ts";
import { openGiven, readClass } from "./opening.ts";
import { standingAt } from "./student/standing.ts";

/** Does something, and closes the menu. */
const closing = (action: () => unknown) => (event: Event) => {
  closeMenu(event);
  action();
};

function choice(course: Course, key: string, title: string, place: string) {
  const { step, finished, done = 0, of = 0 } = standingAt(course.store.progress, place);
  const complete = of ? done === of : finished;
  const state = complete
    ? html`<span class="met" role="img" aria-label="Done">${TICK}</span>`
    : html`<span class="help" aria-label=${done ? `${done} of ${of} done` : nothing} role=${done ? "img" : nothing}>${done ? `${done}/${of}` : ""}</span>`;
  return html`<button class="quiet" aria-current=${key === course.open.value?.key} @click=${closing(() => course.enter({ lesson: key, step }))}>
    <span class="help number">${numberOf(key) || ""}</span> <span class="words">${title}</span>${state}
  </button>`;
}

function opener(course: Course) {
  const paste = (event: Event) => {
    const box = (event.currentTarget as Element)
      .closest(".opener")
      ?.querySelector("input") as HTMLInputElement;
    const link = box.value;
    if (!link) return box.focus();
    box.value = "";
    closing(() => openGiven(course, link))(event);
  };
  const enter = (event: KeyboardEvent) => {
    if (event.key !== "Enter") return;
    // The focus moves to the menu's button, which the same key would press.
    event.preventDefault();
    paste(event);
  };
  return html`<div class="opener">
    <input type="text" aria-label="Link to a lesson or to answers" placeholder="Paste a link" @keydown=${enter} />
    <button @click=${paste}>Open link</button>
    ${fileButton("Open a file…", (files, event) => closing(() => openGiven(course, files))(event), true)}
  </div>`;
}

function forLecturers(course: Course, draft: Draft) {
  const open = course.open.value;
  const mark = () => course.attempt(() => readClass(course, []), "The class cannot be opened.");
  return html`<details class="lecturers"><summary>For lecturers</summary>
    <div class="stack">
      <div class="opener">
        <button @click=${closing(() => draft.write())}>Write a lesson</button>
        ${open ? html`<button @click=${closing(() => draft.editOpen())}>Edit this lesson</button>` : nothing}
        <button @click=${closing(mark)}>Mark a class…</button>
      </div>
      ${open ? html`<h2>Pass this lesson on</h2>${lessonHandout(open.lesson, open.key)}` : nothing}
    </div>
  </details>`;
}

export function lessonsMenu(course: Course, draft: Draft) {
  if (!course.roams) return nothing;
  const group = ({ heading, lessons }: (typeof PATH)[number]) => html`<div role="group" aria-label=${heading}>
    <h2>${heading}</h2>
    ${Object.keys(lessons).map((key) => choice(course, key, CATALOGUE.get(key)?.title as string, `answers/${key}`))}
  </div>`;
  return menu(
    "Lessons",
    html`<div class="syllabus stack">
      <div class="choices">${PATH.map(group)}</div>
      <p class="help">${CREDIT} Your own drawing waits until you leave.</p>
      <h2>A lecturer’s lesson, or saved answers</h2>
      ${course.shelf.entries.value.map(({ key, title, place }) => choice(course, key, title, place))}
      ${opener(course)}${forLecturers(course, draft)}
    </div>`,
  );
}
