import { extent, sum } from "d3-array";
import type { LossName } from "../../../../../wasm/src/primal-types.ts";
import { boundaryOf } from "../../../engine/contour.ts";
import type { PaintRequest } from "../../../engine/paint.ts";
import { type JobControl, pointsOf, type Session } from "../../../engine/session.ts";
import type { Problem } from "../../../scene/problem.ts";
import { taskOf } from "../../../scene/scene.ts";
import { conditions } from "../parts/condition-jobs.ts";
import { lastTrained } from "../parts/last-model.ts";

const CURVE_STEPS = 100;
/** The chart spans at least the first of these ranges of y·f, and at most the second. */
const [LEAST, MOST] = [
  [-1.5, 2.5],
  [-6, 6],
];

/** Each point's losses, and the losses' curves over a range that suits the points. */
export function losses(session: Session, machine: number) {
  const { svm } = session;
  const { model } = lastTrained(session);
  const known = conditions(session, machine);
  const regression = taskOf(known.type) === "curve";
  const tube = (model.tube ?? 0) / (model.scaling.target?.scale ?? 1);
  const [low = 0, high = 0] = extent(known.score);
  const reach = 1.1 * Math.max(-low, high, 1.5 * tube) || 1;
  const range = regression
    ? ([-reach, reach] as const)
    : ([
        Math.max(MOST[0], Math.min(LEAST[0], low - 0.2)),
        Math.min(MOST[1], Math.max(LEAST[1], high + 0.2)),
      ] as const);
  // The curves' corners are sampled too, so that they are drawn sharp.
  const corners = regression ? [-tube, tube] : [0, 1e-9, 1];
  const steps = Array.from(
    { length: CURVE_STEPS + 1 },
    (_, at) => range[0] + ((range[1] - range[0]) * at) / CURVE_STEPS,
  );
  const along = [...steps, ...corners].sort((a, b) => a - b);
  const names: LossName[] = regression ? ["epsilon-insensitive"] : ["hinge", "logistic", "zero-one"];
  const kinds = names.map((name) => {
    const points = svm.loss(name, known.score, tube);
    return { name, points, total: sum(points), curve: svm.loss(name, along, tube) };
  });
  return { ...known, regression, tube, range, along, kinds };
}

export type Losses = ReturnType<typeof losses>;

/** The boundary of logistic regression on a machine's problem. It needs no model from the session. */
export async function logisticBoundary(
  { svm }: Session,
  { problem, machine, request }: { problem: Problem; machine: number; request: PaintRequest },
  { signal }: JobControl,
) {
  const [x, { y }] = [pointsOf(problem.data), problem.data];
  const model = await svm.trainAsync(x, y, problem.options, { signal });
  return boundaryOf(await svm.logisticAsync(model, x, y, machine, { signal }), request);
}
