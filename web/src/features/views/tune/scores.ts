import { computed, signal, untracked } from "@preact/signals-core";
import { derive } from "../../../state/derive.ts";
import { during, type Scope } from "../../../state/live.ts";
import { type Result, Scheduler } from "../../../state/scheduler.ts";
import { bareProblem } from "../parts/last-model.ts";
import { atRest, foldsFor } from "../parts/validation.ts";
import type { Cell } from "./grid-values.ts";
import type { Score } from "./score-job.ts";

export interface Scores {
  /** For each column of cells, the scores that are known so far, with gaps for the others. */
  columns: (Score | null)[][];
  state: "running" | "done" | "stopped";
  failure?: string;
}

const PENDING: Scores = { columns: [], state: "running" };

/** In milliseconds. Drawing the map again takes about as long as scoring a small cell, so it is not done for each. */
const REDRAW = 100;

/** Errors that differ by less than this differ only by rounding. */
const TIE = 1e-9;

/** The cell with the least error. Of cells that tie, the one that needs the fewest support vectors is the simplest. */
export function bestOf(cells: Cell[][], { columns }: Pick<Scores, "columns">) {
  const scored = columns.flatMap((scores, at) =>
    scores.flatMap((score, row) => (score ? { score, cell: cells[at][row] } : [])),
  );
  const lowest = Math.min(...scored.map(({ score }) => score.error));
  const tied = scored.filter(({ score }) => score.error <= lowest + TIE * (lowest || 1));
  return tied.sort((a, b) => a.score.supportVectors - b.score.supportVectors).at(0);
}

/**
 * The scores of some columns of cells, which are shared among the helper workers and fill in as they are found. The
 * work starts again when the points change, or an option that the cells do not set, but it waits for a gesture to end.
 */
export function cellScores(scope: Scope, input: () => Cell[][]) {
  const { store } = scope;
  const scores = signal<Scores & { shape?: string }>(PENDING);
  const shape = computed(() => JSON.stringify(input()));
  const attempt = signal(0);
  const scheduler = new Scheduler<void>();
  const question = derive(
    () => {
      const problem = store.shown.value && bareProblem(store.shown.value.problem);
      return [
        problem?.data,
        JSON.stringify({ ...problem?.options, ...input()[0]?.[0] }),
        shape.value,
        foldsFor(store),
        attempt.value,
      ];
    },
    () => {
      const [shown, folds] = [store.shown.value, foldsFor(store)];
      return shown ? input().map((cells) => ({ problem: bareProblem(shown.problem), cells, folds })) : [];
    },
  );
  const steady = atRest(store, () => question.value);

  during(scope, () => {
    const [asked, engine] = [steady.value, store.engine.value];
    if (!engine) return;
    scores.value = {
      ...PENDING,
      columns: asked.map(() => []),
      shape: JSON.stringify(asked.map(({ cells }) => cells)),
    };
    const update = (change: Partial<Scores>) => (scores.value = { ...scores.peek(), ...change });
    const found = asked.map((): (Score | null)[] => []);
    const columns = () => found.map((column) => column.slice());
    // One cell can take as long as all the others, so each is a job of its own.
    const jobs = asked.flatMap(({ cells, ...rest }, column) =>
      cells.map((cell, row) => ({ input: { ...rest, cell }, column, row })),
    );
    const run = async (signal: AbortSignal) => {
      let redraw: ReturnType<typeof setTimeout> | undefined;
      const onResult = (score: Score | null, at: number) => {
        found[jobs[at].column][jobs[at].row] = score;
        redraw ??= setTimeout(() => {
          redraw = undefined;
          if (!signal.aborted) update({ columns: columns() });
        }, REDRAW);
      };
      const inputs = jobs.map(({ input }) => input);
      await engine.spread("scoreCell", inputs, { signal, onResult }).finally(() => clearTimeout(redraw));
    };
    const finish = ({ failure }: Result<void>) =>
      update({ columns: columns(), state: "done", failure: failure?.message });
    untracked(() => scheduler.ask(() => ({ run, finish })));
    return () => scheduler.clear();
  });

  return {
    // The cells change with the kernel at once, and the work follows only when the new model is there.
    scores: computed((): Scores => (scores.value.shape === shape.value ? scores.value : PENDING)),
    cancel() {
      scheduler.clear();
      if (scores.value.state === "running") scores.value = { ...scores.value, state: "stopped" };
    },
    retry: () => scores.value.state === "stopped" && attempt.value++,
  };
}
