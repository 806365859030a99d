import { SvmError } from "../../../../../wasm/src/error.ts";
import type { Plane } from "../../../../../wasm/src/primal-types.ts";
import type { Label, Model } from "../../../../../wasm/src/types.ts";
import { type JobControl, pointsOf, type Session } from "../../../engine/session.ts";
import type { Place } from "../../../scene/plane.ts";
import { lastProblem, lastTrained, pairProblem } from "../parts/last-model.ts";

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

type OnPlot = (point: ArrayLike<number>) => Place;

function optimumOf(session: Session, contest: Contest, model: Model, machine: number, onPlot: OnPlot) {
  let plane: Plane = session.svm.plane(model, machine);
  const hard = contest.cost.includes(Infinity);
  // A hard margin allows no slack at all, so the line's margin is narrowed to its nearest point.
  if (hard) {
    const { margin, clearance } = trialOf(session, contest, plane);
    plane = stretched(plane, margin / clearance);
  }
  const whole = model.columns === 2;
  return {
    trial: trialOf(session, contest, plane),
    line: whole && Math.hypot(...onPlot(plane.w)) > 0 ? { w: onPlot(plane.w), bias: plane.bias } : undefined,
    segment: whole && hard ? session.svm.closestPoints(model, machine).map(onPlot) : undefined,
  };
}

function flat(points: ArrayLike<number>[]): Float64Array {
  const x = new Float64Array(points.length * points[0].length);
  for (const [row, point] of points.entries()) x.set(point, row * point.length);
  return x;
}

/**
 * The problem that a line on the plot is judged on, the best line, and for a hard margin the classes' hulls. Where the
 * classes are not `separable`, there is no best line.
 */
export async function lineContest(
  { svm, ...held }: Session,
  input: { machine: number; labels: readonly Label[]; axes: readonly [number, number]; separable: boolean },
  { signal }: JobControl,
) {
  // During a drag, a newer problem than the model's may already be in training.
  const trained = input.separable ? lastTrained({ svm, ...held }) : undefined;
  const session = { svm, problem: trained ?? held.problem };
  const { data } = lastProblem(session);
  const { x, y, rows, options } = pairProblem(session, input.labels);
  if (!x.length) throw new SvmError("cancelled", "The points have changed.");
  const model = trained && (await finely(session, trained.model, signal));
  const signs = Float64Array.from(y ?? [], (label) => (label === input.labels[1] ? 1 : -1));
  const cost = model ? svm.optimality(model, data.x, data.y, input.machine).bound : signs.map(() => Infinity);
  const { scale } = options.scale;
  const onPlot: OnPlot = (point) => [point[input.axes[0]], point[input.axes[1]]];
  const places = x.map(onPlot);
  const hullOf = (sign: number) => {
    const own = places.filter((_, at) => signs[at] === sign);
    return Array.from(svm.convexHull(own), (at) => own[at]);
  };
  const hard = cost.includes(Infinity);
  return {
    contest: { rows, x: flat(places), signs, cost, scale: [...onPlot(scale)] } satisfies Contest,
    hard,
    /** How many predictors are not on the plot. */
    others: scale.length - 2,
    scaled: scale.some((unit) => unit !== 1),
    optimum:
      model && optimumOf(session, { rows, x: flat(x), signs, cost, scale }, model, input.machine, onPlot),
    hulls: hard && scale.length === 2 ? [-1, 1].map(hullOf) : undefined,
  };
}

export type LineContest = Awaited<ReturnType<typeof lineContest>>;

/** A line's trial, with whichever class on its positive side does better. */
export function lineTrial(session: Session, { contest, line }: { contest: Contest; line: Line }) {
  const [forth, back] = [1, -1].map((side) => ({
    ...trialOf(session, contest, stretched(line, side)),
    side,
  }));
  const better = (forth.errors - back.errors || forth.totalSlack - back.totalSlack) <= 0 ? forth : back;
  return { ...better, line, rows: contest.rows, signs: contest.signs };
}

export type LineTrial = ReturnType<typeof lineTrial>;
