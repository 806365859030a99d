import { computed, effect, signal, untracked } from "@preact/signals-core";
import { html, nothing } from "lit";
import type { JobOutput } from "../../engine/jobs.ts";
import { confusionTable } from "../../panels/readout.ts";
import { type Scene, type SceneOptions, withOptions } from "../../scene/scene.ts";
import { type Failure, failureOf } from "../../state/failure.ts";
import { Scheduler } from "../../state/scheduler.ts";
import type { Store } from "../../state/store.ts";
import type { Course } from "./course.ts";
import type { LessonFit } from "./lesson.ts";
import { problemOf } from "./marking/measuring.ts";
import { prose } from "./prose.ts";
import { optionsOf } from "./step-rules.ts";

type Result = JobOutput<"assess"> | Failure | undefined;

/** A step's fixed models, each trained on the points on screen. Choosing one puts it on the plot. */
export class Fits {
  readonly #store: Store;
  readonly #step;
  readonly #results = signal<readonly Result[]>([]);

  constructor(store: Store, course: Course, ending: AbortSignal) {
    this.#store = store;
    this.#step = computed(() => course.working);
    const data = computed(() =>
      this.#step.value?.fits && !store.history.inGesture.value ? store.data.value : undefined,
    );
    const scheduler = new Scheduler<void>();
    const stop = effect(() => {
      if (!this.#step.value || !data.value) return;
      untracked(() => scheduler.ask(() => ({ run: (signal) => this.#train(signal), finish() {} })));
      return () => scheduler.clear();
    });
    ending.addEventListener("abort", () => stop());
  }

  render() {
    const step = this.#step.value;
    if (!step?.fits) return nothing;
    const scene = this.#store.scene.value;
    const results = step.fits.map((_, index) => this.#results.value[index]);
    const choose = (fit: LessonFit) => () => this.#store.edit((current) => this.#sceneFor(fit, current));
    const chooser = (fit: LessonFit) => {
      const shown = Object.entries(optionsOf(fit)).every(([key, value]) => {
        return JSON.stringify(scene.options[key as keyof SceneOptions]) === JSON.stringify(value);
      });
      return html`<button class="fit" aria-pressed=${shown} @click=${choose(fit)}><span>${prose(fit.label)}</span></button>`;
    };
    if (step.scene.options.cross) return this.#table(step.fits.map(chooser), results);
    const outcome = (result: Result) =>
      result &&
      ("code" in result ? html`<p class="help">No model.</p>` : confusionTable(result, scene.classes));
    return html`<section class="fits" aria-label="Fits">
      ${step.fits.map((fit, index) => html`<div>${chooser(fit)}${outcome(results[index])}</div>`)}
    </section>`;
  }

  /** Training errors beside cross-validated ones, with the best of each column marked. */
  #table(choosers: unknown[], results: readonly Result[]) {
    const columns = (["errors", "validationErrors"] as const).map((name) =>
      results.map((result) => (result && "measures" in result ? result.measures[name] : undefined)),
    );
    const cell = (column: (number | undefined)[], row: number) => {
      const best =
        results.every(Boolean) && column[row] === Math.min(...column.map((each) => each ?? Infinity));
      return html`<td>${best ? html`<mark>${column[row]}</mark>` : (column[row] ?? (results[row] ? "none" : "…"))}</td>`;
    };
    return html`<section class="fits" aria-label="Fits"><table>
      <thead><tr><th scope="col">Errors of</th><th scope="col">training</th><th scope="col">cross-validation</th></tr></thead>
      <tbody>${choosers.map((chooser, row) => html`<tr><th scope="row">${chooser}</th>${columns.map((column) => cell(column, row))}</tr>`)}</tbody>
    </table></section>`;
  }

  /** A fit's options go over the step's, so that it is the same model whatever was on screen before. */
  #sceneFor(fit: LessonFit, scene: Scene): Scene {
    return withOptions(scene, { ...this.#step.value?.scene.options, ...optionsOf(fit) });
  }

  async #train(signal: AbortSignal): Promise<void> {
    const scene = this.#store.scene.value;
    this.#results.value = [];
    for (const fit of this.#step.value?.fits ?? []) {
      const problem = problemOf(this.#sceneFor(fit, scene));
      const result = await this.#store.engine.peek()?.aside("assess", problem, { signal }).catch(failureOf);
      if (signal.aborted) return;
      this.#results.value = [...this.#results.value, result];
    }
  }
}
