import { batch, effect, type ReadonlySignal, type Signal, signal, untracked } from "@preact/signals-core";
import { transfer } from "comlink";
import type { CrossValidation } from "../../../wasm/src/types.ts";
import type { Engine } from "../engine/client.ts";
import type { Fit } from "../engine/fit.ts";
import type { PaintRequest } from "../engine/paint.ts";
import type { Picture } from "../engine/picture.ts";
import type { Frame } from "../scene/frame.ts";
import type { Palette } from "../scene/palette.ts";
import type { Problem } from "../scene/problem.ts";
import type { Scene } from "../scene/scene.ts";
import { derive } from "./derive.ts";
import { type Failure, failureOf } from "./failure.ts";
import type { History } from "./history.ts";
import { paintRequest } from "./plotted.ts";

/** How a problem ended: with a fit or with a failure. */
export interface Outcome {
  scene: Scene;
  problem: Problem;
  fit?: Fit;
  failure?: Failure;
}

/** The parts of the store that training follows. */
interface Store {
  scene: ReadonlySignal<Scene>;
  problem: ReadonlySignal<Problem>;
  frame: ReadonlySignal<Frame | undefined>;
  palette: ReadonlySignal<Palette | undefined>;
  density: ReadonlySignal<number>;
  folds: ReadonlySignal<number>;
  fit: ReadonlySignal<Fit | undefined>;
  loading: ReadonlySignal<boolean>;
  paused: ReadonlySignal<boolean>;
  active: ReadonlySignal<boolean>;
  alert: Signal<string | undefined>;
  history: History;
}

/** In milliseconds: work that lasts this long shows its progress. */
const SLOW = 150;
/** A job begun during a gesture may run this long after it is outdated, so that the picture keeps moving. */
const PATIENCE = 1000;
/** A picture that has stood for this long is painted again at the screen's full density. */
const SETTLED = 120;
/** The pixels in a draft, which is all that a moving picture needs. */
const DRAFT_PIXELS = 40_000;

/** Handing over a copy of a large table's numbers is quicker than having the browser serialise them. */
function parcel(problem: Problem | undefined, request: PaintRequest) {
  if (!problem) return { request };
  const x = problem.data.x.slice();
  return transfer({ problem: { ...problem, data: { ...problem.data, x } }, request }, [x.buffer]);
}

/** Keeps a model and its picture in step with a store's scene: one job at a time, and the newest edit wins. */
export class Training {
  readonly outcome = signal<Outcome | undefined>(undefined);
  readonly picture = signal<Picture | undefined>(undefined);
  /** From 0 to 1 while training is slow. */
  readonly progress = signal<number | undefined>(undefined);
  readonly validation = signal<CrossValidation | Failure | undefined>(undefined);
  /** Whether the picture is the final one for the present scene. */
  readonly settled = signal(false);

  readonly #store: Store;
  readonly #attempt = signal(0);
  /** The problem in hand when the engine last died. */
  #fatal?: Problem;
  #job?: { problem?: Problem; controller: AbortController; started: number };

  constructor(store: Store) {
    this.#store = store;
  }

  /** Whether an edit made now would go straight to the engine. */
  get idle(): boolean {
    return !this.#job;
  }

  cancel(): void {
    this.#job?.controller.abort("user");
  }

  retry(): void {
    this.#attempt.value++;
  }

  /** Trains again on a new engine, unless this very problem has brought one down before. */
  recover(reason: Error): void {
    const { scene, problem, alert, paused } = this.#store;
    if (this.#fatal === problem.value && !paused.value) {
      batch(() => {
        this.outcome.value = { scene: scene.value, problem: problem.value, failure: failureOf(reason) };
        this.picture.value = alert.value = undefined;
      });
      return;
    }
    this.#fatal = problem.value;
    const cause = /memory|alloc|buffer/i.test(reason.message) ? "ran out of memory" : "stopped";
    if (!paused.value)
      alert.value = `The engine ${cause}, and has been restarted. Your points and settings are kept.`;
    this.retry();
  }

  /** Works until the function returned is called. */
  start(engine: Engine): () => void {
    const store = this.#store;
    const wanted = derive(
      () => [store.problem.value, this.#attempt.value],
      () => ({ ...store.problem.value }),
    );
    const view = derive(
      () => {
        const { axes, at, classes } = store.scene.value;
        return [store.frame.value, store.palette.value, store.density.value, axes, at, classes];
      },
      () => ({}),
    );
    let done: { problem?: Problem; view?: object; final?: boolean } = {};
    let timer: ReturnType<typeof setTimeout> | undefined;
    let stopped = false;

    const advance = async (final = false) => {
      clearTimeout(timer);
      const [frame, palette] = [store.frame.value, store.palette.value];
      if (store.loading.value) this.settled.value = false;
      if (stopped || !frame || !palette || !store.active.value) return;
      const next = { problem: wanted.value, view: view.value, final };
      if (this.#job) {
        const { problem, controller, started } = this.#job;
        const patient = store.history.inGesture.value && performance.now() - started < PATIENCE;
        if (problem && problem !== next.problem && !patient) controller.abort();
        return;
      }
      const retrain = next.problem !== done.problem;
      const repaint = Boolean(this.outcome.value?.fit) && (next.view !== done.view || final);
      if (!retrain && !repaint) {
        this.settled.value = done.final || !this.outcome.value?.fit;
        if (!this.settled.value) timer = setTimeout(() => advance(true), SETTLED);
        return;
      }
      this.settled.value = false;
      const draft = Math.min(1, Math.sqrt(DRAFT_PIXELS / (frame.width * frame.height)));
      const request = paintRequest(
        store.scene.value,
        next.problem.data,
        frame,
        palette,
        final ? store.density.value : draft,
      );
      const finished = await this.#run(
        engine,
        request,
        retrain ? store.problem.value : undefined,
        next.problem,
      );
      done = finished ? next : {};
      advance();
    };

    const stops = [
      effect(() => {
        void [
          wanted.value,
          view.value,
          store.loading.value,
          store.active.value,
          store.history.inGesture.value,
        ];
        untracked(advance);
      }),
      effect(() => this.#validate(engine)),
    ];
    return () => {
      stopped = true;
      clearTimeout(timer);
      this.#job = undefined;
      for (const stop of stops) stop();
    };
  }

  /** Resolves to false if a newer edit cut the job short. */
  async #run(engine: Engine, request: PaintRequest, problem: Problem | undefined, ticket: Problem) {
    const scene = this.#store.scene.value;
    const job = { problem: problem && ticket, controller: new AbortController(), started: performance.now() };
    this.#job = job;
    const slow = problem && setTimeout(() => (this.progress.value ??= 0), SLOW);
    const onReport = (fraction: unknown) => {
      if (this.progress.value !== undefined) this.progress.value = fraction as number;
    };
    const { signal } = job.controller;
    const result: { fit?: Fit; picture?: Picture; failure?: Failure } = await engine
      .run("update", parcel(problem, request), { signal, onReport })
      .catch((error) => ({ failure: failureOf(error, ticket.data.rows) }));
    clearTimeout(slow);
    if (this.#job !== job) return false;
    this.#job = undefined;
    if (result.failure && signal.aborted && signal.reason !== "user") return false;
    const replaced = this.picture.value;
    batch(() => {
      const { fit, picture, failure } = result;
      if (fit || failure)
        this.outcome.value = { scene, problem: problem ?? this.#store.problem.value, fit, failure };
      this.picture.value = picture;
      this.progress.value = undefined;
    });
    replaced?.tint?.image.close();
    return true;
  }

  #validate(engine: Engine): (() => void) | undefined {
    const folds = this.#store.folds.value;
    this.validation.value = undefined;
    if (!folds || !this.#store.fit.value || this.#store.history.inGesture.value) return;
    const controller = new AbortController();
    const { signal } = controller;
    engine
      .run("crossValidate", folds, { signal })
      .catch(failureOf)
      .then((result) => {
        if (!signal.aborted) this.validation.value = result;
      });
    return () => controller.abort();
  }
}
