import { effect, type ReadonlySignal, signal, untracked } from "@preact/signals-core";
import { transfer } from "comlink";
import type { CrossValidation } from "../../../wasm/src/types.ts";
import type { Engine } from "../engine/client.ts";
import type { Fit } from "../engine/fit.ts";
import type { JobInput, JobOutput } from "../engine/jobs.ts";
import { parcelOf } from "../engine/parcel.ts";
import type { Picture } from "../engine/picture.ts";
import type { Frame } from "../scene/frame.ts";
import type { Palette } from "../scene/palette.ts";
import type { Problem } from "../scene/problem.ts";
import type { Scene } from "../scene/scene.ts";
import { derive } from "./derive.ts";
import { Draft } from "./draft.ts";
import { type Failure, failureOf } from "./failure.ts";
import { paintRequest } from "./plotted.ts";
import { type Job, PATIENCE, Scheduler } from "./scheduler.ts";
import { sketchOf } from "./sketch.ts";
import type { Workspace } from "./workspace.ts";

/** How a problem ended: with a fit or with a failure. */
export interface Outcome {
  scene: Scene;
  problem: Problem;
  fit?: Fit;
  failure?: Failure;
  /** Whether it started warm, and is to be solved again as a new tab would solve it. */
  provisional?: boolean;
}

/** What training follows. */
interface Source extends Pick<Workspace, "scene" | "history" | "alert"> {
  problem: ReadonlySignal<Problem>;
  frame: ReadonlySignal<Frame | undefined>;
  palette: ReadonlySignal<Palette | undefined>;
  density: ReadonlySignal<number>;
  folds: ReadonlySignal<number>;
  loading: ReadonlySignal<boolean>;
  paused: ReadonlySignal<boolean>;
  active: ReadonlySignal<boolean>;
}

/** In milliseconds. A picture that has stood for this long is painted again at the screen's full density. */
const SETTLED = 120;
/**
 * Where a solve starts can move a point on or off the margin, within the tolerance. Up to this many rows, warm
 * starts serve only a gesture, so that a scene shows the same counts however it was reached.
 */
export const REPRODUCIBLE_ROWS = 5000;

/** The engine numbers the training rows from 0, and the held-out rows after them. */
export const onSceneRows = (failure: Failure, { data }: Problem) => ({
  ...failure,
  rows: failure.rows.map((row) => data.rows[row] ?? data.heldOut.rows[row - data.rows.length]),
});

/** Keeps a model and its picture in step with the work on screen. */
export class Training {
  readonly #scheduler = new Scheduler<JobOutput<"update">>();

  readonly outcome = signal<Outcome | undefined>(undefined);
  readonly picture = signal<Picture | undefined>(undefined);
  /** From 0 to 1 while training is slow. */
  readonly progress = this.#scheduler.progress;
  /** The problem of which the picture is only a sketch, if it is one. The outcome is then of an earlier scene. */
  readonly sketched = signal<Problem | undefined>(undefined);
  readonly validation = signal<CrossValidation | Failure | undefined>(undefined);
  /** Whether the model and the picture are the final ones for the present scene. */
  readonly settled = signal(false);

  readonly #source: Source;
  readonly #draft = new Draft();
  readonly #attempt = signal(0);
  /** These two are tokens: each is another object whenever there is something new to train, or to paint. */
  readonly #wanted;
  readonly #view;
  /** The tokens of the last job that finished, and whether it painted at full density. */
  #done: { wanted?: object; view?: object; sharp?: boolean } = {};
  /** The token of the last sketch that was tried. */
  #sketchedFor?: object;
  /** What the running job trains, and whether it only solves again what is already on screen. */
  #solving?: { wanted: object; again: boolean; sketchable?: boolean };
  #heldEdit?: () => void;
  #sharpening?: ReturnType<typeof setTimeout>;
  /** The problem in hand when the engine last died. */
  #fatal?: Problem;

  constructor(source: Source) {
    this.#source = source;
    this.#wanted = derive(
      () => [source.problem.value, this.#attempt.value],
      () => ({}),
    );
    this.#view = derive(
      () => {
        const { axes, at, classes } = source.scene.value;
        return [source.frame.value, source.palette.value, source.density.value, axes, at, classes];
      },
      () => ({}),
    );
  }

  /** Whether an edit made now would go straight to the engine. */
  get idle(): boolean {
    return this.#scheduler.idle;
  }

  /** Makes an edit as soon as that is so, unless a later one takes its place. */
  whenIdle(edit: () => void): void {
    this.#heldEdit = this.idle ? undefined : edit;
    if (!this.#heldEdit) edit();
  }

  cancel(): void {
    this.#scheduler.cancel();
  }

  retry(): void {
    this.#attempt.value++;
  }

  /** Brings the outcome and the picture up to date before it returns, for a page that is being printed. */
  catchUp(engine: Engine): void {
    const source = this.#source;
    const [scene, problem, frame, palette] = [
      source.scene.value,
      source.problem.value,
      source.frame.value,
      source.palette.value,
    ];
    if (!frame || !palette || source.loading.value || this.outcome.value?.problem === problem) return;
    try {
      const done = engine.atOnce({
        problem,
        request: paintRequest(scene, problem.data, frame, palette, source.density.value),
      });
      if (!done) return;
      this.outcome.value = { scene, problem, fit: done.fit };
      this.#show(done.picture);
    } catch (error) {
      this.outcome.value = { scene, problem, failure: onSceneRows(failureOf(error), problem) };
      this.#show(undefined);
    }
  }

  /** Trains again on a new engine, unless this very problem has brought one down before. */
  recover(reason: Error): void {
    const { scene, problem, alert, paused } = this.#source;
    if (this.#fatal === problem.value && !paused.value) {
      this.picture.value = alert.value = undefined;
      this.outcome.value = { scene: scene.value, problem: problem.value, failure: failureOf(reason) };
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
    const { loading, active, history } = this.#source;
    const validator = new Scheduler<CrossValidation | undefined>();
    this.#done = {};
    const stops = [
      effect(() => {
        void [this.#wanted.value, this.#view.value, loading.value, active.value, history.inGesture.value];
        untracked(() => this.#ask(engine));
      }),
      effect(() => this.#validate(engine, validator)),
      effect(() => (history.inGesture.value ? engine.makeRoom() : undefined)),
    ];
    return () => {
      for (const stop of stops) stop();
      clearTimeout(this.#sharpening);
      this.#scheduler.clear();
      validator.clear();
    };
  }

  #ask(engine: Engine, sharp = false): void {
    clearTimeout(this.#sharpening);
    const outdated = this.#solving && this.#solving.wanted !== this.#wanted.value;
    const worthFinishing =
      this.#source.history.inGesture.value && !this.#solving?.again && !this.#solving?.sketchable;
    const patience = !outdated ? Infinity : worthFinishing ? PATIENCE : 0;
    if (!this.idle) this.settled.value = false;
    this.#scheduler.ask(() => this.#nextJob(engine, sharp), patience);
  }

  #nextJob(engine: Engine, sharpen: boolean): Job<JobOutput<"update">> | undefined {
    const source = this.#source;
    const [scene, problem, frame, palette] = [
      source.scene.value,
      source.problem.value,
      source.frame.value,
      source.palette.value,
    ];
    this.#solving = undefined;
    if (source.loading.value) this.settled.value = false;
    if (!frame || !palette || !source.active.value) return undefined;

    const [wanted, view, outcome] = [this.#wanted.value, this.#view.value, this.outcome.value];
    const reproducible = problem.data.rows.length <= REPRODUCIBLE_ROWS;
    const warm = !reproducible || source.history.inGesture.value;
    const edited = wanted !== this.#done.wanted;
    const trains = edited || (!warm && Boolean(outcome?.provisional));
    if (!trains && !(outcome?.fit && (view !== this.#done.view || sharpen))) {
      this.settled.value = this.#done.sharp || !outcome?.fit;
      if (!this.settled.value) this.#sharpening = setTimeout(() => this.#ask(engine, true), SETTLED);
      return undefined;
    }

    this.settled.value = false;
    // Only a change of the options is sketched, since a sample would miss the point that is being moved.
    const sliding = edited && source.history.inGesture.value && outcome?.problem.data === problem.data;
    const sketch = sliding ? sketchOf(problem) : undefined;
    if (sketch && wanted === this.#sketchedFor && !sharpen) {
      this.#sharpening = setTimeout(() => this.#ask(engine, true), SETTLED);
      return undefined;
    }
    const sketching = sketch && wanted !== this.#sketchedFor;
    if (trains) this.#solving = { wanted, again: !edited, sketchable: sketch && !sketching };
    const sharp = (sharpen && !edited) || (!edited && view === this.#done.view && Boolean(this.#done.sharp));
    if (!source.history.inGesture.value) this.#draft.reset();
    const draft = this.#draft.density(frame);
    const request = paintRequest(scene, problem.data, frame, palette, sharp ? source.density.value : draft);
    if (sketching)
      return this.#sketchJob(engine, { problem: sketch, request, warm: Boolean(this.sketched.value) });
    const [parcel, buffers = []] = trains ? parcelOf(problem) : [];
    const input = transfer({ request, warm, ...parcel }, buffers);
    return {
      quiet: !edited,
      run: (signal, report) =>
        engine.run("update", input, { signal, onReport: (fraction) => report(fraction as number) }),
      discard: ({ picture }) => picture.tint?.image.close(),
      finish: ({ value, failure: fault }) => {
        const failure = fault && onSceneRows(fault, problem);
        const provisional = warm && reproducible && !["cancelled", "internal"].includes(fault?.code ?? "");
        if (trains || failure) this.outcome.value = { scene, problem, fit: value?.fit, failure, provisional };
        this.#show(value && { ...value.picture, moving: !sharp });
        if (value && !sharp) this.#draft.took(value.painting);
        this.#done = { wanted, view, sharp };
        this.#solving = undefined;
        if (this.#heldEdit) this.whenIdle(this.#heldEdit);
        this.#ask(engine);
      },
    };
  }

  /** A sample that has no model says nothing of the whole, so it leaves the picture as it is. */
  #sketchJob(engine: Engine, input: JobInput<"sketch">): Job<JobOutput<"update">> {
    const [wanted, whole] = [this.#wanted.value, this.#source.problem.value];
    return {
      run: (signal) => engine.run("sketch", input, { signal }),
      discard: ({ picture }) => picture.tint?.image.close(),
      finish: ({ value }) => {
        if (value) {
          this.#show({ ...value.picture, moving: true }, whole);
          this.#draft.took(value.painting);
        }
        this.#sketchedFor = wanted;
        this.#solving = undefined;
        this.#ask(engine);
      },
    };
  }

  #show(picture: Picture | undefined, sketched?: Problem): void {
    this.picture.value?.tint?.image.close();
    this.picture.value = picture;
    this.sketched.value = sketched;
  }

  #validate(engine: Engine, validator: Scheduler<CrossValidation | undefined>): void {
    const { folds, problem, history } = this.#source;
    const outcome = folds.value ? this.outcome.value : undefined;
    const ready = outcome?.fit && outcome.problem === problem.value && !outcome.provisional;
    this.validation.value = undefined;
    const job: Job<CrossValidation | undefined> = {
      run: (signal) => engine.run("crossValidate", folds.peek(), { signal }),
      finish: ({ value, failure }) => (this.validation.value = value ?? failure),
    };
    const wanted = ready && !history.inGesture.value;
    untracked(() => validator.ask(() => (wanted ? job : undefined)));
  }
}
