import { batch } from "@preact/signals-core";
import { html, nothing } from "lit";
import { pack } from "../../../scene/pack.ts";
import { CATALOGUE } from "../catalogue.ts";
import type { Course } from "../course.ts";
import { identityOf } from "../digest.ts";
import { SHEET_LIMITS } from "../marking/sheet.ts";
import { fileName, passOn } from "../pass-on.ts";
import { publicHandout } from "../shelf.ts";
import type { Paper } from "./paper.ts";
import { isUnsaved } from "./standing.ts";

/** With a `button`, the name counts only once that is pressed. Without one, it counts as it is typed. */
export function nameBox(course: Course, paper: Paper, button?: string) {
  const boxOf = ({ currentTarget }: Event) =>
    (currentTarget as Element).closest(".reply")?.querySelector("input");
  const give = (event: Event) => {
    const box = boxOf(event);
    if (!box || (button && !identityOf(box.value))) return box?.focus();
    batch(() => {
      paper.rename(box.value);
      if (button) course.go(course.open.value?.step as number);
    });
  };
  const enter = (event: KeyboardEvent) => event.key === "Enter" && button && give(event);
  // A default value leaves a box that has been typed in as it is.
  return html`<div class="reply">
    <label class="grow"><span class="name">Your name or id</span>
      <input type="text" autocomplete="off" maxlength=${SHEET_LIMITS.student} .defaultValue=${paper.student} @keydown=${enter} @input=${button ? undefined : give} />
    </label>
    ${button ? html`<button @click=${give}>${button}</button>` : nothing}
  </div>`;
}

function signature(course: Course, paper: Paper) {
  const own = paper.lesson.steps.some(({ personal }, index) => personal && paper.answers.value[index]);
  if (!own) return nameBox(course, paper);
  return html`<details><summary>Handing in as <b>${paper.student}</b> <span class="change">Change</span></summary>
    <p class="help">Another name gives you other points, and you would do those steps again.</p>
    ${nameBox(course, paper, "Change it")}
  </details>`;
}

/** The student's name, and their answers as a link or a file. */
export function handIn(course: Course, paper: Paper, key: string) {
  const { lesson, student, standing } = paper;
  const builtIn = CATALOGUE.has(key);
  const handout = () => (builtIn ? key : pack(publicHandout(lesson.source)));
  const nameless = lesson.graded && !identityOf(student);
  const parcel = passOn({
    key: `${standing.work} ${student}`,
    labels: ["Copy my answers", "Save as a file"],
    bookmark: () => ({ lesson: handout(), step: lesson.steps.length + 1, answers: pack(paper.sheet()) }),
    name: fileName(student, lesson.title, "answers"),
    content: () => ({ ...paper.sheet(), handout: handout() }),
    disabled: nameless,
    taken: () => paper.noteSaved(),
  });
  const state = nameless
    ? "Give your name or id, and then save or copy your answers."
    : isUnsaved(standing)
      ? html`<b class=${builtIn ? "" : "unmet"}>Not saved or copied yet.</b> ${course.store.progress.kept.value ? "They last only as long as this tab." : "This page cannot store them, so a reload loses them."}`
      : standing.work !== undefined &&
        "Saved or copied. Nothing is sent: hand the file or the link in yourself.";
  return html`<div class="stack hand-in">${signature(course, paper)}${parcel}
    <p class="help" role="status">${state || nothing} The file also takes the lesson up again another day.</p></div>`;
}
