import { SvmError } from "../../../../../wasm/src/error.ts";
import type { Plane } from "../../../../../wasm/src/primal-types.ts";
import type { Label, Model } from "../../../../../wasm/src/types.ts";
import { type JobControl, pointsOf, type Session } from "../../../engine/session.ts";
import type { Place } from "../../../scene/plane.ts";
import { lastProblem, pairProblem, pointsAt } from "../parts/last-model.ts";

/** The plot's model is solved to a tolerance that a careful hand could beat, so the line to beat is solved again. */
const FINE_TOLERANCE = 1e-10;

/** A line on the plot: f = w·place + bias. */
export interface Line {
  w: Place;
  bias: number;
}

/** The two classes' points, as `tryLine` takes them, with their rows in the scene. */
export interface Contest {
  rows: Int32Array;
  x: Float64Array;
  signs: Float64Array;
  cost: Float64Array;
  scale: number[];
  /** The columns of x that are along the plot's axes. */
  axes: readonly [number, number];
}

const trialOf = ({ svm }: Session, { x, signs, cost, scale }: Contest, line: Plane) =>
  svm.tryLine(x, signs, line, { cost, scale });

const stretched = ({ w, bias }: Plane, factor: number) => ({
  w: Array.from(w, (each) => each * factor),
  bias: bias * factor,
});

async function finely(session: Session, model: Model, signal: AbortSignal): Promise<Model> {
  const { data, options } = lastProblem(session);
  const fine = { ...options, tolerance: FINE_TOLERANCE, warmStart: model };
  return session.svm.trainAsync(pointsOf(data), data.y, fine, { signal }).catch((error) => {
    if (error instanceof SvmError && error.code === "ill-conditioned") return model;
    throw error;
  });
}

function optimumOf(session: Session, contest: Contest, model: Model, machine: number) {
  let plane: Plane = session.svm.plane(model, machine);
  const hard = contest.cost.includes(Infinity);
  // A hard margin allows no slack at all, so the line's margin is narrowed to its nearest point.
  if (hard) {
    const { margin, clearance } = trialOf(session, contest, plane);
    plane = stretched(plane, margin / clearance);
  }
  const onPlot = (point: ArrayLike<number>): Place => [point[contest.axes[0]], point[contest.axes[1]]];
  const whole = model.columns === 2;
  return {
    trial: trialOf(session, contest, plane),
    line:
      whole && plane.w[0] ** 2 + plane.w[1] ** 2 > 0 ? { w: onPlot(plane.w), bias: plane.bias } : undefined,
    segment: whole && hard ? session.svm.closestPoints(model, machine).map(onPlot) : undefined,
  };
}

/** The problem that a line is judged on, the best line if there is one, and for a hard margin the classes' hulls. */
export async function lineContest(
  session: Session,
  input: { machine: number; labels: Label[]; axes: Contest["axes"] },
  { signal }: JobControl,
) {
  const { svm, trained, problem } = session;
  const { data, options } = lastProblem(session);
  const current =
    trained?.data === problem?.data && trained?.options === problem?.options ? trained : undefined;
  const pair = pairProblem(session, input.labels);
  const model = current && (await finely(session, current.model, signal));
  const signs = Float64Array.from(pair.y ?? [], (label) => (label === input.labels[1] ? 1 : -1));
  const contest: Contest = {
    rows: pair.rows,
    x: Float64Array.from(pair.x.flatMap((point) => [...point])),
    signs,
    cost: model
      ? svm.optimality(model, data.x, data.y, input.machine).bound
      : signs.map(() => options.cost ?? 1),
    scale: pair.options.scale.scale,
    axes: input.axes,
  };
  const hullOf = (sign: number) => {
    const own = pointsAt(
      { ...contest, y: null },
      [...signs.keys()].filter((at) => signs[at] === sign),
    );
    return Array.from(svm.convexHull(own), (at): Place => [own[at][input.axes[0]], own[at][input.axes[1]]]);
  };
  const hard = contest.cost.includes(Infinity);
  return {
    contest,
    hard,
    optimum: model && optimumOf(session, contest, model, input.machine),
    hulls: hard && contest.scale.length === 2 ? [-1, 1].map(hullOf) : undefined,
  };
}

export type LineContest = Awaited<ReturnType<typeof lineContest>>;

/** A line's trial, with whichever class on its positive side does better. Predictors off the plot get no weight. */
export function lineTrial(session: Session, { contest, line }: { contest: Contest; line: Line }) {
  const w = contest.scale.map((_, column) => line.w[contest.axes.indexOf(column)] ?? 0);
  const [forth, back] = [1, -1].map((side) => ({
    ...trialOf(session, contest, stretched({ w, bias: line.bias }, side)),
    side,
  }));
  const better = (forth.errors - back.errors || forth.totalSlack - back.totalSlack) <= 0 ? forth : back;
  return { ...better, line, rows: contest.rows, signs: contest.signs };
}

export type LineTrial = ReturnType<typeof lineTrial>;
