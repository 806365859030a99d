import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals-core";
import type { JobInput, JobName, JobOutput } from "../engine/jobs.ts";
import type { Failure } from "./failure.ts";
import { PATIENCE, type Result, Scheduler } from "./scheduler.ts";
import type { Store } from "./store.ts";

/** A store, and a signal that aborts when the work on it should end. */
export interface Scope {
  store: Store;
  signal: AbortSignal;
}

/** An effect that ends with its scope. */
export function during(scope: Pick<Scope, "signal">, work: Parameters<typeof effect>[0]): void {
  const stop = effect(work);
  scope.signal.addEventListener("abort", () => stop());
}

export interface Answer<Value> {
  value?: Value;
  failure?: string;
  code?: Failure["code"];
  /** Whether newer work is under way, and slow. */
  busy?: boolean;
}

/**
 * A job's answer, asked for again whenever a signal that `input` read changes. During a gesture a job may
 * finish, so that the numbers keep moving; otherwise the newest input cuts it short.
 */
function answerOf<Name extends JobName>(
  lane: "run" | "aside",
  scope: Scope,
  name: Name,
  input: () => JobInput<Name> | undefined,
  release?: (value: JobOutput<Name>) => void,
): ReadonlySignal<Answer<JobOutput<Name>>> {
  const { store } = scope;
  const scheduler = new Scheduler<JobOutput<Name>>();
  const result = signal<Result<JobOutput<Name>>>({});

  function finish(next: Result<JobOutput<Name>>): void {
    const old = result.peek().value;
    result.value = next;
    if (old) release?.(old);
  }

  function ask(next: JobInput<Name> | undefined): void {
    const engine = store.engine.peek();
    if (next === undefined || !engine) {
      scheduler.clear();
      finish({});
    } else {
      const run = (signal: AbortSignal) => engine[lane](name, next, { signal });
      scheduler.ask(() => ({ run, finish, discard: release }), store.history.inGesture.peek() ? PATIENCE : 0);
    }
  }

  during(scope, () => {
    const next = input();
    untracked(() => ask(next));
  });
  scope.signal.addEventListener("abort", () => ask(undefined));
  const busy = computed(() => scheduler.progress.value !== undefined);
  return computed(() => {
    const { value, failure } = result.value;
    return { value, failure: failure?.message, code: failure?.code, busy: busy.value };
  });
}

type Live = <Name extends JobName>(
  scope: Scope,
  name: Name,
  input: () => JobInput<Name> | undefined,
  release?: (value: JobOutput<Name>) => void,
) => ReadonlySignal<Answer<JobOutput<Name>>>;

/** For a job that reads the plot's model. */
export const live: Live = (...job) => answerOf("run", ...job);
/** For a job whose input says everything. It runs on a helper worker, so that no drag waits for it. */
export const liveAside: Live = (...job) => answerOf("aside", ...job);
