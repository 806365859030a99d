import { html, nothing } from "lit";
import { iconButton } from "../../ui/icons.ts";
import { keyed } from "../../ui/keyed.ts";
import { scrollToTop } from "../../ui/scroll.ts";
import { CATALOGUE } from "./catalogue.ts";
import type { Course, Sitting } from "./course.ts";
import { findings, TICK } from "./findings.ts";
import type { Step } from "./lesson.ts";
import { prose } from "./prose.ts";
import { results } from "./results.ts";

function request(course: Course, { marking, step }: Sitting, { ask, check, hint, explanation }: Step) {
  const solved = marking.answers.value.get(step)?.verdict?.solved;
  const latest = marking.latest.value?.step === step ? marking.latest.value.verdict : undefined;
  const praise = html`<p><b class="met">${TICK}Solved.</b> ${prose(explanation ?? "")}</p>`;
  return html`<div class="ask ${solved ? "solved" : ""}">
    <p><b>${check ? "Task." : "Try it."}</b> ${prose(ask)}</p>
    ${check && (!solved || latest?.solved) ? findings(latest) : nothing}
    <div role="status">${solved ? praise : nothing}</div>
    <div class="aids">
      ${hint && !solved ? html`<details><summary>Hint</summary><p>${prose(hint)}</p></details>` : nothing}
      ${course.edited ? html`<button class="link" @click=${() => course.reset()}>Reset this step</button>` : nothing}
    </div>
  </div>`;
}

/** On a narrow screen, what the step asks about lies under the card. Controls come into sight with the task. */
function downward({ scene, fits }: Step) {
  const [name, selector] = scene.view
    ? ["view", ".view"]
    : fits
      ? ["fits", ".fits"]
      : ["controls and results", ".ask"];
  const scroll = ({ target }: Event) => {
    const panel = (target as Element).closest(".panel");
    scrollToTop(panel?.querySelector(selector));
  };
  return html`<button class="link beneath" @click=${scroll}>↓ Show the ${name}</button>`;
}

function dots(course: Course, { lesson, marking, step }: Sitting) {
  return lesson.steps.map(({ title }, index) => {
    const solved = marking.answers.value.get(index + 1)?.verdict?.solved;
    return html`<button class="dot ${solved ? "met" : ""}" title=${title} aria-current=${step === index + 1 ? "step" : nothing}
      aria-label="Step ${index + 1}: ${title}${solved ? ", solved" : ""}" @click=${() => course.go(index + 1)}>
      ${solved ? TICK : index + 1}
    </button>`;
  });
}

function onward(course: Course, { key, lesson, step }: Sitting) {
  const count = lesson.steps.length;
  const names = [...CATALOGUE.keys()];
  const following = CATALOGUE.has(key) ? names[names.indexOf(key) + 1] : undefined;
  if (step > count && !course.roams) return nothing;
  const [label, action] =
    step <= count
      ? [step < count ? "Next" : "Finish", () => course.go(step + 1)]
      : following
        ? ["Next lesson", () => course.enter({ lesson: following })]
        : ["Leave", () => course.leave()];
  return html`<button class="primary" @click=${action}>${label}</button>`;
}

/** The open step: what it says, what it asks, and the way on. */
export function card(course: Course, sitting: Sitting) {
  const { key, lesson, step } = sitting;
  const shown: Step | undefined = lesson.steps[step - 1];
  const number = [...CATALOGUE.keys()].indexOf(key) + 1;
  const body = shown
    ? html`${shown.text.map((paragraph) => html`<p>${prose(paragraph)}</p>`)}${request(course, sitting, shown)}${downward(shown)}`
    : results(course, sitting);
  return html`<section class="lesson" aria-label="Lesson">
    <div class="heading">
      <p class="help">${number ? `Lesson ${number} · ` : ""}${lesson.title}</p>
      ${course.roams ? iconButton("close", "Leave the lesson", () => course.leave()) : nothing}
      <h2 tabindex="-1">${shown?.title ?? "Your answers"}</h2>
    </div>
    ${keyed(sitting, html`<div class="body" tabindex="0" role="group" aria-label="This step">${body}</div>`)}
    <nav aria-label="Steps"><div class="dots">${dots(course, sitting)}</div>${onward(course, sitting)}</nav>
  </section>`;
}
