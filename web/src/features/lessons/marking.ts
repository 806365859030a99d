import { effect, signal, untracked } from "@preact/signals-core";
import { forbiddenChanges } from "../../scene/permission.ts";
import { trainingData, trainingOptions } from "../../scene/problem.ts";
import { isFixedScaling, type Scene } from "../../scene/scene.ts";
import { failureOf } from "../../state/failure.ts";
import type { Store } from "../../state/store.ts";
import type { Answer, Answers } from "./answers.ts";
import { type Check, judge, rulesOf, type Verdict } from "./check.ts";
import type { Lesson } from "./lesson.ts";

/** Trains any scene beside the one on screen. */
export async function assess(store: Store, scene: Scene, signal: AbortSignal) {
  const data = trainingData(scene);
  return store.engine.peek()?.run("assess", { data, options: trainingOptions(scene, data) }, { signal });
}

export interface MarkingEvents {
  /** The answers now hold another scene. */
  changed(): void;
  solved(step: number): void;
}

/** One student's answers to one lesson, and the verdicts on them. */
export class Marking {
  readonly answers = signal<Answers>(new Map());
  /** The verdict on the scene last tried, which may be worse than the answer kept for its step. */
  readonly latest = signal<{ step: number; verdict: Verdict } | undefined>(undefined);

  readonly #store: Store;
  readonly #lesson: Lesson;
  readonly #events: MarkingEvents;
  /** Settles once the answers that it began with have their verdicts. */
  readonly #ready: Promise<unknown>;
  readonly #jobs = new Map<number, AbortController>();

  constructor(store: Store, lesson: Lesson, answers: Answers, events: MarkingEvents) {
    this.#store = store;
    this.#lesson = lesson;
    this.#events = events;
    this.answers.value = answers;
    this.#ready = Promise.all(
      [...answers].map(([step, { scene }]) =>
        this.#judge(step, scene).then((verdict) => verdict && this.#keep(step, { scene, verdict })),
      ),
    );
  }

  /** Judges the scene on screen after each gesture, until the function returned is called. */
  watch(step: number): () => void {
    const store = this.#store;
    const opening = store.problem.peek();
    let judged: unknown;
    return effect(() => {
      const problem = store.problem.value;
      if (store.history.inGesture.value || problem === judged || !this.#lesson.steps[step - 1]?.check) return;
      judged = problem;
      untracked(() => this.#attempt(step, store.scene.value, problem !== opening));
    });
  }

  stop(): void {
    for (const job of this.#jobs.values()) job.abort();
  }

  /** A solved task stays solved, so that the student is free to go on exploring. */
  async #attempt(step: number, scene: Scene, edited: boolean): Promise<void> {
    await this.#ready;
    const verdict = await this.#judge(step, scene);
    if (!verdict) return;
    this.latest.value = { step, verdict };
    const kept = this.answers.value.get(step);
    const wasSolved = kept?.verdict?.solved;
    if (wasSolved || !(edited || kept || verdict.solved)) return;
    this.#keep(step, { scene, verdict });
    if (edited || !kept) this.#events.changed();
    if (verdict.solved && edited) this.#events.solved(step);
  }

  #keep(step: number, answer: Answer): void {
    this.answers.value = new Map(this.answers.value).set(step, answer);
  }

  /** Gives nothing if a newer scene for the same step came first. */
  async #judge(step: number, scene: Scene): Promise<Verdict | undefined> {
    const { check, scene: start, fits } = this.#lesson.steps[step - 1];
    const job = new AbortController();
    this.#jobs.get(step)?.abort();
    this.#jobs.set(step, job);
    const result = await assess(this.#store, scene, job.signal).catch(failureOf);
    const first =
      isFixedScaling(scene.options.scale) &&
      (await assess(this.#store, start, job.signal).catch(() => undefined));
    if (job.signal.aborted) return undefined;
    const forbidden = forbiddenChanges(
      rulesOf({ scene: start, fits }),
      start,
      scene,
      first ? first.scaling : undefined,
    );
    return judge(
      check as Check,
      forbidden,
      scene,
      result && "measures" in result ? result.measures : undefined,
    );
  }
}
