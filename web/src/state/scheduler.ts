import { batch, signal } from "@preact/signals-core";
import { type Failure, failureOf } from "./failure.ts";

/** In milliseconds: work that lasts this long shows its progress. */
const SLOW = 150;
/** During a gesture, an outdated job may run for this long, so that what it feeds keeps moving. */
export const PATIENCE = 1000;

export interface Result<Value> {
  value?: Value;
  failure?: Failure;
}

export interface Job<Value> {
  /** `report` takes the share that is done, from 0 to 1. */
  run(signal: AbortSignal, report: (fraction: number) => void): Promise<Value>;
  /** Not called for a job that a newer one cut short. */
  finish(result: Result<Value>): void;
  /** Frees a value that came too late. */
  discard?(value: Value): void;
  /** Whether it shows no progress, however long it takes. */
  quiet?: boolean;
}

/** Runs one job at a time, and the newest request wins. */
export class Scheduler<Value> {
  /** From 0 to 1 while a job is slow. */
  readonly progress = signal<number | undefined>(undefined);

  #running?: { controller: AbortController; started: number; outdated: boolean };
  #waiting?: () => Job<Value> | undefined;
  #deadline?: ReturnType<typeof setTimeout>;

  get idle(): boolean {
    return !this.#running;
  }

  /**
   * Replaces any waiting request. `make` is called when its turn comes, and may find nothing to do. A running
   * job is cut short once it has lasted `patience` milliseconds.
   */
  ask(make: () => Job<Value> | undefined, patience = 0): void {
    this.#waiting = make;
    clearTimeout(this.#deadline);
    const running = this.#running;
    if (!running) return void this.#advance();
    const overtake = () => {
      running.outdated = true;
      running.controller.abort();
    };
    const left = running.started + patience - performance.now();
    if (left <= 0) overtake();
    else if (left < Infinity) this.#deadline = setTimeout(overtake, left);
  }

  /** Stops the running job at the visitor's wish. It finishes with the failure `cancelled`. */
  cancel(): void {
    this.#running?.controller.abort();
  }

  /** Drops all work, and nothing finishes. */
  clear(): void {
    this.ask(() => undefined);
  }

  async #advance(): Promise<void> {
    const make = this.#waiting;
    this.#waiting = undefined;
    const job = make?.();
    if (!job || job.quiet) this.progress.value = undefined;
    if (!job) return;
    const running = { controller: new AbortController(), started: performance.now(), outdated: false };
    this.#running = running;
    const slow = job.quiet ? undefined : setTimeout(() => (this.progress.value ??= 0), SLOW);
    const report = (fraction: number) => {
      if (this.progress.peek() !== undefined) this.progress.value = fraction;
    };
    const result: Result<Value> = await job.run(running.controller.signal, report).then(
      (value) => ({ value }),
      (error) => ({ failure: failureOf(error) }),
    );
    clearTimeout(slow);
    clearTimeout(this.#deadline);
    this.#running = undefined;
    if (!running.outdated) {
      batch(() => {
        this.progress.value = undefined;
        job.finish(result);
      });
    } else if (result.value) job.discard?.(result.value);
    if (this.idle) this.#advance();
  }
}
