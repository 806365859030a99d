import { html, nothing } from "lit";
import { scrollToTop } from "../../../ui/scroll.ts";
import { cardFrame, paragraphs } from "../card-frame.ts";
import { CATALOGUE } from "../catalogue.ts";
import type { Course } from "../course.ts";
import type { Step } from "../lesson.ts";
import { itemsOfStep } from "../marking/items.ts";
import type { Sitting } from "../staging.ts";
import type { Paper } from "./paper.ts";
import { requests } from "./requests.ts";
import { results } from "./results.ts";

/** On a narrow screen, what the step asks about lies under the card. Controls come into sight with the task. */
function downward({ scene, fits }: Step) {
  const [name, selector] = scene.view
    ? ["view", ".view"]
    : fits
      ? ["fits", ".fits"]
      : ["controls and results", ".ask"];
  const scroll = ({ target }: Event) => {
    const panel = (target as Element).closest(".panel");
    scrollToTop([...(panel?.querySelectorAll(selector) ?? [])].at(-1));
  };
  return html`<button class="link beneath" @click=${scroll}>↓ Show the ${name}</button>`;
}

function onward(course: Course, key: string) {
  if (!course.roams) return nothing;
  const names = [...CATALOGUE.keys()];
  const following = CATALOGUE.has(key) ? names[names.indexOf(key) + 1] : undefined;
  return following
    ? html`<button class="primary" @click=${() => course.enter({ lesson: following })}>Next lesson</button>`
    : html`<button @click=${() => course.leave()}>Leave</button>`;
}

/** The open step, as its student sees it: what it says, and what it asks. */
export function card(course: Course, sitting: Sitting, paper: Paper) {
  const { key, lesson, step } = sitting;
  const shown: Step | undefined = lesson.steps[step - 1];
  const body = shown
    ? html`${paragraphs(shown.text)}${requests(course, paper, step - 1)}${course.working ? downward(shown) : nothing}`
    : results(course, paper, key);
  const done = (index: number) => {
    const items = itemsOfStep(lesson.steps[index], index).filter(({ worth }) => worth);
    if (!items.length || !items.every((item) => paper.isDone(item))) return undefined;
    return items.every((item) => paper.isRight(item)) ? "solved" : "answered";
  };
  return cardFrame(course, sitting, { lastHeading: "Your answers", body, done, last: onward(course, key) });
}
