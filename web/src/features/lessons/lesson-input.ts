// The ways in that are not the menu: dropped files, and the keys that turn a lesson's pages.
import type { FeatureContext } from "../feature.ts";
import type { Course } from "./course.ts";
import { isZip } from "./marking/hand-ins.ts";
import { openGiven } from "./opening.ts";

/** A drop that is for the table reader is left to it, and it passes on any lesson that it finds. */
export function listenForLessons({ store, element, signal }: FeatureContext, course: Course): void {
  const passedOn = (event: Event) => {
    if (!course.roams) return;
    event.preventDefault();
    openGiven(course, (event as CustomEvent<string>).detail);
  };
  const dragged = (event: DragEvent) => {
    if (!course.roams || !event.dataTransfer?.types.includes("Files")) return;
    const files = [...event.dataTransfer.files];
    const unread = course.roll.shown.value || (course.open.value && !store.allows("data"));
    const many = files.length > 1 && files.some(({ name }) => /\.(json|html?)$/i.test(name));
    if (!unread && !many && !files.some(({ name }) => isZip(name))) return;
    event.preventDefault();
    if (event.type === "drop" && files.length) openGiven(course, files);
  };
  element.addEventListener("svm-lesson-file", passedOn, { signal });
  for (const type of ["dragover", "drop"] as const)
    element.addEventListener(type, dragged, { signal, capture: true });
}

const TURNS: Record<string, number> = { PageUp: -1, PageDown: 1 };

/** Where the playground is the whole page, a presenter's clicker turns the steps. On another's page the keys are theirs. */
export function turnWithKeys({ store, signal }: FeatureContext, course: Course): void {
  const turn = (event: KeyboardEvent) => {
    const open = course.open.value;
    const modified = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
    if (!open || store.guest.value || modified || !Object.hasOwn(TURNS, event.key)) return;
    if ((event.composedPath()[0] as Element).closest?.("dialog, textarea, .menu[open]")) return;
    // A slider that has the focus would jump.
    event.preventDefault();
    event.stopPropagation();
    const step = open.step + TURNS[event.key];
    if (step >= 1 && step <= open.lesson.steps.length + 1) course.go(step);
  };
  document.addEventListener("keydown", turn, { signal, capture: true });
}
