import { html, nothing, unsafeCSS } from "lit";
import { during } from "../../state/live.ts";
import { watch } from "../../ui/watch.ts";
import type { Feature } from "../feature.ts";
import { CATALOGUE, INTRODUCTION } from "./catalogue.ts";
import classStyles from "./class/class.css?inline";
import { classTable } from "./class/class-table.ts";
import { reviewCard } from "./class/review-card.ts";
import { Course } from "./course.ts";
import { Draft } from "./editor/draft.ts";
import editorStyles from "./editor/editor.css?inline";
import { Editor } from "./editor/editor.ts";
import fitStyles from "./fits.css?inline";
import { Fits } from "./fits.ts";
import { listenForLessons, turnWithKeys } from "./lesson-input.ts";
import cardStyles from "./lessons.css?inline";
import { lessonsMenu } from "./lessons-menu.ts";
import menuStyles from "./menu.css?inline";
import { card } from "./student/card.ts";
import { recordScenes } from "./student/recording.ts";
import replyStyles from "./student/replies.css?inline";
import { guardUnsavedWork } from "./unsaved-work.ts";

/**
 * A new step is read from its top. The focus goes there too, unless the visitor is busy elsewhere on the page. A step
 * that was only revealed shows how the prediction fared.
 */
function turnPage(root: ShadowRoot | null, revealed: boolean): void {
  if (revealed) showVerdict(root, ".question:not(.graded) [role=status]", true);
  else root?.querySelector(".panel")?.scrollTo(0, 0);
  if (root?.activeElement) root.querySelector<HTMLElement>(".lesson h2")?.focus({ preventScroll: true });
}

/** The card is about to go, so a focus inside it moves to the Lessons menu. */
function returnFocus(root: ShadowRoot | null): void {
  if (!root?.activeElement?.closest(".lesson")) return;
  root.querySelector(".syllabus")?.closest(".menu")?.querySelector("summary")?.focus({ preventScroll: true });
}

/** On a narrow screen, the student has scrolled past the task to reach its controls. */
function showVerdict(root: ShadowRoot | null, selector: string, evenIfBelow = false): void {
  const verdict = root?.querySelector(selector);
  // On a wide screen the lesson's body scrolls, and on a narrow one the panel does.
  const scroller = [".body", ".panel"]
    .map((name) => verdict?.closest(name))
    .find((each) => each && each.scrollHeight > each.clientHeight + 1);
  if (!verdict || !scroller) return;
  const offset = verdict.getBoundingClientRect().top - scroller.getBoundingClientRect().top - 8;
  scroller.scrollBy(0, evenIfBelow ? offset : Math.min(0, offset));
}

function startButton(course: Course) {
  if (!course.roams || !CATALOGUE.has(INTRODUCTION)) return nothing;
  return html`<button class="primary" @click=${() => course.enter({ lesson: INTRODUCTION })}>Start here</button>`;
}

export const lessons: Feature = {
  styles: [cardStyles, replyStyles, menuStyles, fitStyles, classStyles, editorStyles].map(unsafeCSS),
  start(context) {
    const { store, element, signal } = context;
    const course = new Course(context, element);
    const draft = new Draft(course);
    const editor = new Editor(context, course, draft);
    const fits = new Fits(store, course, signal);
    recordScenes(context, course);
    listenForLessons(context, course);
    turnWithKeys(context, course);
    guardUnsavedWork(context, course, draft);
    const solved = () =>
      requestAnimationFrame(() => showVerdict(element.shadowRoot, ".ask:not(.question) [role=status]"));
    element.addEventListener("svm-task", solved, { signal });
    let earlier = course.open.peek();
    during(context, () => {
      const open = course.open.value;
      const revealed =
        Boolean(open?.paper) &&
        open?.paper === earlier?.paper &&
        open?.step === earlier?.step &&
        Boolean(open?.paper?.answers.peek()[open.step - 1]?.reply);
      earlier = open;
      if (!open) return;
      requestAnimationFrame(() => turnPage(element.shadowRoot, revealed));
      return () => course.open.peek() || returnFocus(element.shadowRoot);
    });

    const panel = () => {
      const open = course.open.value;
      if (!open) return editor.render();
      if (open.review) return reviewCard(course, open, open.review);
      return html`${card(course, open, open.paper)}${watch(() => fits.render())}`;
    };
    return {
      readLesson: (scene) => course.orCloseReview(course.read(scene)),
      menus: () => html`${watch(() => lessonsMenu(course, draft))}${watch(() => classTable(course))}`,
      welcome: () => startButton(course),
      panel,
    };
  },
};
