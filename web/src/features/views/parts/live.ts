import { effect, type ReadonlySignal, signal, untracked } from "@preact/signals-core";
import type { JobInput, JobName, JobOutput } from "../../../engine/jobs.ts";
import type { Overlay } from "../../../plot/plot-canvas.ts";
import { failureOf } from "../../../state/failure.ts";
import type { FeatureContext } from "../../feature.ts";

export type Scope = Pick<FeatureContext, "store" | "plot" | "signal">;

/** An effect that ends when the view closes. */
export function during(scope: Scope, work: Parameters<typeof effect>[0]): void {
  const stop = effect(work);
  scope.signal.addEventListener("abort", () => stop());
}

/** Draws on the main plot for as long as the view is open. */
export function overlay(scope: Scope, make: () => Overlay | undefined): void {
  const { overlays } = scope.plot;
  during(scope, () => {
    const own = make();
    if (!own) return;
    overlays.value = [...overlays.peek(), own];
    return () => {
      overlays.value = overlays.peek().filter((each) => each !== own);
    };
  });
}

export interface Answer<Value> {
  value?: Value;
  failure?: string;
  code?: string;
  /** Whether newer work is under way. */
  busy?: boolean;
}

/**
 * A job's answer, asked for again whenever a signal that `input` read changes. One job runs at a time. During
 * a gesture it may finish, so that the numbers keep moving; otherwise the newest input cuts it short.
 */
export function live<Name extends JobName>(
  scope: Scope,
  name: Name,
  input: () => JobInput<Name> | undefined,
  release?: (value: JobOutput<Name>) => void,
): ReadonlySignal<Answer<JobOutput<Name>>> {
  const { store } = scope;
  const answer = signal<Answer<JobOutput<Name>>>({});
  let running: AbortController | undefined;
  let waiting: JobInput<Name> | undefined;

  function show(next: Answer<JobOutput<Name>>): void {
    const old = answer.peek().value;
    answer.value = next;
    if (old) release?.(old);
  }

  async function advance(): Promise<void> {
    const engine = store.engine.peek();
    if (running || waiting === undefined || !engine) return;
    const [asked, controller] = [waiting, new AbortController()];
    [waiting, running] = [undefined, controller];
    const slow = setTimeout(() => (answer.value = { ...answer.peek(), busy: true }), 150);
    const next: Answer<JobOutput<Name>> = await engine.run(name, asked, { signal: controller.signal }).then(
      (value) => ({ value }),
      (error) => {
        const { message, code } = failureOf(error);
        return { failure: message, code };
      },
    );
    clearTimeout(slow);
    running = undefined;
    if (!controller.signal.aborted) show(next);
    else if (next.value) release?.(next.value);
    advance();
  }

  function ask(next: JobInput<Name> | undefined): void {
    waiting = next;
    if (next === undefined || !store.history.inGesture.peek()) running?.abort();
    if (next === undefined) show({});
    advance();
  }

  during(scope, () => {
    const next = input();
    untracked(() => ask(next));
  });
  scope.signal.addEventListener("abort", () => ask(undefined));
  return answer;
}
