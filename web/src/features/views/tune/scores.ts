import { computed, signal, untracked } from "@preact/signals-core";
import type { JobInput } from "../../../engine/jobs.ts";
import { derive } from "../../../state/derive.ts";
import { during } from "../../../state/live.ts";
import { type Result, Scheduler } from "../../../state/scheduler.ts";
import type { Scope } from "../parts/overlay.ts";
import type { Score } from "../parts/variant-jobs.ts";

export interface Scores {
  cells: Score[];
  state: "running" | "done" | "stopped";
  failure?: string;
}

const PENDING: Scores = { cells: [], state: "running" };

/**
 * A grid's scores, which fill in as they are found. The work starts again when the points change, or an
 * option that the grid does not set, but it waits for a gesture to end.
 */
export function gridScores(scope: Scope, input: () => JobInput<"scoreGrid"> | undefined) {
  const { store } = scope;
  const scores = signal<Scores & { grid?: string }>(PENDING);
  const grid = computed(() => JSON.stringify(input()?.grid));
  const attempt = signal(0);
  const scheduler = new Scheduler<Score[]>();
  const question = derive(
    () => {
      const [problem, asked] = [store.shown.value?.problem, input()];
      return [problem?.data, JSON.stringify([asked, { ...problem?.options, ...asked?.grid }]), attempt.value];
    },
    () => ({ asked: store.shown.value && input() }),
  );
  let settled = question.peek();
  const steady = computed(() => {
    if (!store.history.inGesture.value) settled = question.value;
    return settled;
  });

  during(scope, () => {
    const [{ asked }, engine] = [steady.value, store.engine.value];
    if (!asked || !engine) return;
    scores.value = { ...PENDING, grid: JSON.stringify(asked.grid) };
    const update = (change: Partial<Scores>) => (scores.value = { ...scores.peek(), ...change });
    const run = (signal: AbortSignal) => {
      const onReport = (value: unknown) => {
        const cells = scores.peek().cells.slice();
        cells[(value as Score).index] = value as Score;
        if (!signal.aborted) update({ cells });
      };
      return engine.run("scoreGrid", asked, { signal, onReport });
    };
    const finish = ({ value: cells = scores.peek().cells, failure }: Result<Score[]>) =>
      update({ cells, state: "done", failure: failure?.message });
    untracked(() => scheduler.ask(() => ({ run, finish })));
    return () => scheduler.clear();
  });

  return {
    // The grid changes shape with the kernel at once, and the work follows only when the new model is there.
    scores: computed((): Scores => (scores.value.grid === grid.value ? scores.value : PENDING)),
    cancel() {
      scheduler.clear();
      if (scores.value.state === "running") scores.value = { ...scores.value, state: "stopped" };
    },
    retry: () => scores.value.state === "stopped" && attempt.value++,
  };
}
