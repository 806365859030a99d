import { html, nothing } from "lit";
import { closeMenu, menu } from "../../ui/menu.ts";
import { CATALOGUE, CREDIT, sourceOf } from "./catalogue.ts";
import type { Course } from "./course.ts";
import { handout } from "./handout.ts";
import { limitSize, readOpened } from "./opening.ts";

/** Opens a lesson or answers from a file or its text, or from a link. */
export async function openGiven(course: Course, given: File | string): Promise<void> {
  try {
    if (typeof given !== "string") limitSize(given.size);
    course.enter(await readOpened(typeof given === "string" ? given : await given.text(), course.open.value));
  } catch (error) {
    course.refuse(error, `${typeof given === "string" ? "This" : `“${given.name}”`} cannot be opened.`);
  }
}

function opener(course: Course) {
  const input = ({ currentTarget }: Event, type: string) =>
    (currentTarget as Element).closest(".opener")?.querySelector(`[type=${type}]`) as HTMLInputElement;
  const open = (event: Event, type: string) => {
    const box = input(event, type);
    const given = box.files?.[0] ?? box.value;
    if (!given) return box.focus();
    openGiven(course, given);
    box.value = "";
    closeMenu(event);
  };
  const enter = (event: KeyboardEvent) => {
    if (event.key !== "Enter") return;
    // The focus moves to the menu's button, which the same key would press.
    event.preventDefault();
    open(event, "text");
  };
  return html`<div class="opener">
    <input type="text" aria-label="Link to a lesson or to answers" placeholder="Paste a link" @keydown=${enter} />
    <button @click=${(event: Event) => open(event, "text")}>Open link</button>
    <button @click=${(event: Event) => input(event, "file").click()}>Open a file…</button>
    <input type="file" hidden accept=".json,application/json" @change=${(event: Event) => open(event, "file")} />
  </div>`;
}

export function lessonsMenu(course: Course) {
  if (!course.roams) return nothing;
  const open = course.open.value;
  const choice = (key: string, title: string, number?: number) => {
    const enter = (event: Event) => {
      course.enter({ lesson: key });
      closeMenu(event);
    };
    return html`<button class="quiet" aria-current=${key === open?.key} @click=${enter}><span class="help">${number}</span> ${title}</button>`;
  };
  const own = [...course.visited.value].filter(([key]) => !CATALOGUE.has(key));
  return menu(
    "Lessons",
    html`<div class="syllabus stack">
      <div class="choices">${[...CATALOGUE].map(([key, { title }], index) => choice(key, title, index + 1))}</div>
      <p class="help">${CREDIT} Your own drawing waits until you leave.</p>
      <h2>A lecturer’s lesson, or answers to check</h2>
      ${own.map(([key, { title }]) => choice(key, title))} ${opener(course)}
      ${open ? html`<h2>Pass this lesson on</h2>${handout("Copy its link", { lesson: open.key }, "lesson.json", () => sourceOf(open.key))}` : nothing}
    </div>`,
  );
}
