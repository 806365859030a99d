import { computed, signal, untracked } from "@preact/signals-core";
import { html, nothing } from "lit";
import { during } from "../../../state/live.ts";
import { Scheduler } from "../../../state/scheduler.ts";
import { iconButton } from "../../../ui/icons.ts";
import { keyed } from "../../../ui/keyed.ts";
import type { FeatureContext } from "../../feature.ts";
import { trainerAside } from "../class/roll.ts";
import type { Course } from "../course.ts";
import { canonical } from "../digest.ts";
import type { LessonSource } from "../lesson-schema.ts";
import { type Train, valuesOf } from "../marking/measuring.ts";
import type { Draft } from "./draft.ts";
import { cautions, confirming, outline } from "./outline.ts";
import { stepForm, stepFrom } from "./step-form.ts";
import { trialOf, warningsOn } from "./warnings.ts";

/** A hard margin on more points than this can take long to find or rule out, so the editor does not try unasked. */
const MOST_TO_SEPARATE = 2000;

/** What `work` last gave. It is started again whenever a signal that `plan` read changes. */
function following<Value>(scope: FeatureContext, plan: () => ((train: Train) => Promise<Value>) | undefined) {
  const latest = signal<Value | undefined>(undefined);
  const scheduler = new Scheduler<Value>();
  during(scope, () => {
    const work = plan();
    if (!work) return;
    const run = (signal: AbortSignal) => work(trainerAside(scope.store, signal));
    untracked(() => scheduler.ask(() => ({ run, finish: ({ value }) => (latest.value = value) })));
    return () => scheduler.clear();
  });
  return latest;
}

/** The lesson editor. It stands where a lesson would, and the playground beside it stays the lecturer's own. */
export class Editor {
  readonly #course: Course;
  readonly #draft: Draft;
  readonly #values;
  readonly #trial;
  readonly #warnings;

  constructor(context: FeatureContext, course: Course, draft: Draft) {
    const { store, element } = context;
    this.#course = course;
    this.#draft = draft;
    const editing = computed(() => (draft.shown ? draft.editing : undefined));
    const settled = () => (editing.value ?? -1) >= 0 && !store.history.inGesture.value && store.work.value;
    // Typing a step's text trains nothing.
    const substance = computed(() => {
      const { graded, steps } = (draft.shown && draft.parsed.value.lesson) || {};
      return canonical([
        graded,
        steps?.map(({ setup, check, question }) => [setup, check, { ...question, ask: 0 }]),
      ]);
    });
    const lesson = () =>
      substance.value && editing.value !== undefined ? draft.parsed.peek().lesson : undefined;

    this.#values = following(context, () => {
      if (!settled()) return undefined;
      const scene = store.scene.peek();
      const wanted = ["validationErrors", scene.points.length <= MOST_TO_SEPARATE ? "separable" : ""];
      return (train) => valuesOf(scene, wanted, train);
    });
    this.#trial = following(context, () => {
      const [whole, index] = [lesson(), editing.value as number];
      if (!settled()) return undefined;
      return async (train) =>
        whole?.steps[index].check ? trialOf(whole, index, store.scene.peek(), train) : "";
    });
    this.#warnings = following(context, () => {
      const whole = lesson();
      return async (train) =>
        Promise.all(whole?.steps.map((_, index) => warningsOn(whole, index, train)) ?? []);
    });
    during(context, () => {
      if (editing.value === undefined) return;
      requestAnimationFrame(() => element.shadowRoot?.querySelector(".panel")?.scrollTo(0, 0));
    });
  }

  render() {
    const [draft, { store }] = [this.#draft, this.#course];
    if (!draft.shown) return nothing;
    const { id, steps } = draft.source.value as LessonSource;
    const index = draft.editing;
    const step = steps[index];
    const warnings = this.#warnings.value ?? [];
    const { fault } = draft.parsed.value;
    const add = () => {
      const added = stepFrom(store.scene.value, steps.length + 1);
      draft.change({ steps: [...steps, added] });
      draft.set({ editing: added.id });
    };
    const remove = () => draft.change({ steps: steps.toSpliced(index, 1) });
    const body = step
      ? html`${stepForm(draft, store, step, this.#values.value)}${confirming("Delete this step", "Delete it for good", remove)}`
      : outline(this.#course, draft, warnings);
    return html`<section class="lesson editor" aria-label="Lesson editor">
      <div class="heading">
        <p class="help">Writing a lesson</p>
        ${iconButton("close", "Close the editor", () => draft.set({ shown: false }))}
        <h2>${step ? `Step ${index + 1}` : "Its steps"}</h2>
      </div>
      ${keyed(step?.id ?? id, html`<div class="body">${body}</div>`)}
      <div class="stack notes" role="status">
        ${cautions(fault && steps.length ? [fault] : step && warnings[index])}
        ${step?.check && !fault ? html`<p class="help">${this.#trial.value}</p>` : nothing}
      </div>
      <button class="primary" @click=${step ? () => draft.set({ editing: undefined }) : add}>${step ? "Done" : "Add as a step"}</button>
    </section>`;
  }
}
