import { type Engine, errorOf } from "./engine.ts";
import { SvmError } from "./error.ts";
import { checkKeys, invalid, numbers } from "./invalid.ts";
import { type Call, readCall, tunables } from "./options.ts";
import { type Job, startAfterReading, started } from "./slices.ts";
import type { Grid, Options, Points, Targets, Tunable, TuneControl, TuneResult, Tuning } from "./types.ts";

const mostCells = 100_000;

type Cell = Partial<Record<Tunable, number>>;

/** Every combination, with the first key changing fastest, as in R's `expand.grid`. */
function cellsOf(grid: Grid): Cell[] {
  checkKeys("the grid", grid, tunables);
  let cells: Cell[] = [{}];
  for (const [name, list] of Object.entries(grid)) {
    if (list === undefined) continue;
    const values = [...numbers(`The grid's ${name}`, list)];
    if (values.length === 0) throw invalid(`The length of the grid's ${name}`, 0, "at least 1");
    if (cells.length * values.length > mostCells) {
      throw new SvmError("too-large", `The grid has more cells than the limit of ${mostCells}.`);
    }
    const earlier = cells;
    cells = values.flatMap((value) => earlier.map((cell) => ({ ...cell, [name]: value })));
  }
  return cells;
}

export function tuningJob(
  engine: Engine,
  [x, y, options, grid]: [Points, Targets, Options, Grid],
  onResult?: TuneControl["onResult"],
): Job<Tuning> {
  const since = performance.now();
  const call = readCall(engine, x, y, options);
  const cells = cellsOf(grid);
  return startAfterReading(call, since, () => startTuning(engine, call, cells, onResult));
}

function startTuning(
  engine: Engine,
  call: Call,
  cells: Cell[],
  onResult: TuneControl["onResult"],
): Job<Tuning> {
  const { core, check } = engine;
  const parameters = cells.map((cell) => ({ ...call.request.parameters, ...cell }));
  const tuning = started(new core.Tuning(), (job) =>
    check(job.start(call.x, call.y.values, call.request, parameters)),
  );
  const results: TuneResult[] = [];
  let firstFailure: SvmError | undefined;

  function collect(index: number): void {
    const { failure, ...scores } = tuning.result(index);
    const result: TuneResult = { ...cells[index], ...scores };
    if (failure) {
      const reason = errorOf(failure, call.y.names);
      firstFailure ??= reason;
      result.failure = reason.message;
    }
    results.push(result);
    onResult?.(result, index);
  }

  return {
    step(work) {
      const finished = check(tuning.step(work));
      while (results.length < tuning.finished()) collect(results.length);
      return finished;
    },
    progress: () => tuning.progress(),
    result() {
      const scored = results.filter((result) => result.failure === undefined);
      if (scored.length === 0) throw firstFailure;
      return { best: scored.reduce((best, result) => (result.error < best.error ? result : best)), results };
    },
    free: () => tuning.delete(),
  };
}
