import type { Label, Step } from "../../../../../wasm/src/types.ts";
import { supportFlags } from "../../../engine/fit.ts";
import { type PaintRequest, paint } from "../../../engine/paint.ts";
import type { Session } from "../../../engine/session.ts";
import { pairProblem } from "../parts/last-model.ts";

interface Run {
  id: number;
  steps: Iterator<Step>;
  rows: Int32Array;
  step: Step;
  objectives: number[];
  violations: number[];
}

const runs = new WeakMap<Session, Run>();
/** In milliseconds: the longest that one call keeps the worker from other jobs. */
const SLICE = 40;

function begin(session: Session, id: number, labels: Label[]): Run {
  endSteps(session);
  const { x, y, rows, options } = pairProblem(session, labels);
  const steps = session.svm.steps(x, y, options);
  const step: Step = steps.next().value;
  const run = { id, steps, rows, step, objectives: [step.objective], violations: [step.violation] };
  runs.set(session, run);
  return run;
}

export function endSteps(session: Session): void {
  runs.get(session)?.steps.return?.();
  runs.delete(session);
}

/** Takes SMO towards the step `until`, as far as one slice of time allows. A new `id` starts it again. */
export async function stepTowards(
  session: Session,
  input: { id: number; until: number; labels: Label[]; request: PaintRequest },
) {
  const earlier = runs.get(session);
  const run = earlier?.id === input.id ? earlier : begin(session, input.id, input.labels);
  const end = performance.now() + SLICE;
  while (run.step.iteration < input.until && run.step.model.status !== "optimal") {
    run.step = run.steps.next().value;
    run.objectives.push(run.step.objective);
    run.violations.push(run.step.violation);
    if (performance.now() > end) break;
  }
  const { model, pair, ...numbers } = run.step;
  const { support, coefficients, margin } = model.machines[0];
  return {
    ...numbers,
    id: run.id,
    convex: margin !== null,
    finished: model.status === "optimal",
    moved: (pair ?? []).map((row) => ({
      row: run.rows[row],
      alpha: Math.abs(coefficients[support.indexOf(row)] ?? 0),
    })),
    objectives: Float64Array.from(run.objectives),
    violations: Float64Array.from(run.violations),
    flags: supportFlags(model, run.rows),
    picture: support.length ? await paint(model, input.request) : undefined,
  };
}
