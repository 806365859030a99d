import { effect } from "@preact/signals-core";
import { html, nothing, unsafeCSS } from "lit";
import { watch } from "../../ui/watch.ts";
import type { Feature, FeatureContext } from "../feature.ts";
import { card } from "./card.ts";
import { Course } from "./course.ts";
import fitStyles from "./fits.css?inline";
import { Fits } from "./fits.ts";
import cardStyles from "./lessons.css?inline";
import { lessonsMenu, openGiven } from "./lessons-menu.ts";
import menuStyles from "./menu.css?inline";

/** A new step is read from its top. The focus goes there too, unless the visitor is busy elsewhere on the page. */
function turnPage(root: ShadowRoot | null): void {
  root?.querySelector(".panel")?.scrollTo(0, 0);
  if (root?.activeElement) root.querySelector<HTMLElement>(".lesson h2")?.focus({ preventScroll: true });
}

/** The card is about to go, so a focus inside it moves to the Lessons menu. */
function returnFocus(root: ShadowRoot | null): void {
  if (!root?.activeElement?.closest(".lesson")) return;
  root.querySelector(".syllabus")?.closest(".menu")?.querySelector("summary")?.focus({ preventScroll: true });
}

/** On a narrow screen, the student has scrolled past the task to reach its controls. */
function showSuccess(root: ShadowRoot | null): void {
  const [panel, praise] = [root?.querySelector(".panel"), root?.querySelector(".ask [role=status]")];
  if (!panel || !praise) return;
  panel.scrollBy(0, Math.min(0, praise.getBoundingClientRect().top - panel.getBoundingClientRect().top - 8));
}

/** The table reader passes on the lessons that reach it. A step without the Data menu has no such reader. */
function listenForLessons({ store, element, signal }: FeatureContext, course: Course): void {
  const passedOn = (event: Event) => {
    if (!course.roams) return;
    event.preventDefault();
    openGiven(course, (event as CustomEvent<string>).detail);
  };
  const dragged = (event: DragEvent) => {
    const unread = course.open.value && !store.allows("data");
    if (!unread || !course.roams || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") openGiven(course, event.dataTransfer.files[0]);
  };
  element.addEventListener("svm-lesson-file", passedOn, { signal });
  element.addEventListener("dragover", dragged, { signal });
  element.addEventListener("drop", dragged, { signal });
}

export const lessons: Feature = {
  styles: [cardStyles, menuStyles, fitStyles].map(unsafeCSS),
  start(context) {
    const { store, element, signal } = context;
    const course = new Course(store, element, signal);
    const fits = new Fits(store, course, signal);
    listenForLessons(context, course);
    const solved = () => requestAnimationFrame(() => showSuccess(element.shadowRoot));
    element.addEventListener("svm-task", solved, { signal });
    const stop = effect(() => {
      if (!course.open.value) return;
      requestAnimationFrame(() => turnPage(element.shadowRoot));
      return () => course.open.peek() || returnFocus(element.shadowRoot);
    });
    signal.addEventListener("abort", () => stop());
    return {
      readLesson: (scene) => course.read(scene),
      menus: () => lessonsMenu(course),
      panel: () =>
        course.open.value ? html`${card(course, course.open.value)}${watch(() => fits.render())}` : nothing,
    };
  },
};
