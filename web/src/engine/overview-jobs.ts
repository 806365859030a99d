// The jobs that help to look at a table of many columns.
import { range, rollup } from "d3-array";
import type { Svm } from "../../../wasm/src/create.ts";
import { SvmError } from "../../../wasm/src/error.ts";
import type { Label, Model } from "../../../wasm/src/types.ts";
import { optionsAt, type Problem, type TrainingData } from "../scene/problem.ts";
import { type Components, taskOf } from "../scene/scene.ts";
import { current, type JobControl, type Session } from "./session.ts";

/** The trial model that judges a picture is trained on a sample of at most this size. */
const TRIAL = { rows: 1500, values: 2_000_000 };
/** A picture shows a boundary if at least this share of the model's minority is still a minority on it. */
const LEAST_KEPT = 0.25;

type Point = Float64Array;

const regresses = ({ type }: Problem["options"]) => type !== undefined && taskOf(type) === "curve";

const pointAt = ({ x, features }: TrainingData, row: number) =>
  x.subarray(row * features.length, (row + 1) * features.length);

const numericFeatures = ({ features }: TrainingData) =>
  features.flatMap(({ level }, at) => (level === undefined ? at : []));

function numericPoints(data: TrainingData): Point[] {
  const numeric = numericFeatures(data);
  return Array.from(data.rows, (_, row) => {
    const point = pointAt(data, row);
    return numeric.length === point.length ? point : Float64Array.from(numeric, (at) => point[at]);
  });
}

function componentsOf(svm: Svm, { data, options }: Problem): Components {
  const found = svm.principalComponents(numericPoints(data), options.scale !== false);
  // They go into links, and a plot needs no more digits.
  const short = (value: number) => Number(value.toPrecision(6));
  return {
    shares: [short(found.shares[0]), short(found.shares[1])],
    loadings: numericFeatures(data).map((feature, at) => [
      data.features[feature].name,
      found.center[at],
      short(found.scale[at]),
      short(found.first[at]),
      short(found.second[at]),
    ]),
  };
}

/** How many of the points are not predicted as the commonest class. */
function minority(model: Model, points: Point[]): number {
  const counts = rollup(model.predict(points), (labels) => labels.length, String);
  return points.length - Math.max(...counts.values());
}

async function trial(svm: Svm, { data, options }: Problem, signal: AbortSignal) {
  const size = Math.min(data.rows.length, TRIAL.rows, Math.ceil(TRIAL.values / data.features.length));
  // Multiples of an irrational number fall evenly on classes that take turns, as on those that come in blocks.
  const scattered = (row: number) => (row * Math.SQRT2) % 1;
  const rows = range(data.rows.length).filter((row) => scattered(row) * data.rows.length < size);
  const points = rows.map((row) => pointAt(data, row));
  const y = data.y && rows.map((row) => (data.y as Label[])[row]);
  try {
    return {
      points,
      model: await svm.trainAsync(
        points,
        y,
        { ...optionsAt(options, rows), cross: 0, probability: false },
        { signal },
      ),
    };
  } catch (error) {
    // Where there is no model, the plot itself will say why.
    if (error instanceof SvmError && !signal.aborted) return undefined;
    throw error;
  }
}

/** Points as the plot shows them: dropped on to the plane, whose other features are `at`. */
function onComponents({ loadings }: Components, numeric: number[], at: number[], point: Point): Point {
  let [across, up] = [0, 0];
  loadings.forEach(([, center, scale, first, second], column) => {
    const value = (point[numeric[column]] - center) / scale;
    across += first * value;
    up += second * value;
  });
  const dropped = Float64Array.from(at);
  loadings.forEach(([, center, scale, first, second], column) => {
    dropped[numeric[column]] = center + scale * (across * first + up * second);
  });
  return dropped;
}

/** The features that separate the classes best, or the one that best predicts a curve. Without a target, the first. */
function bestFeatures(svm: Svm, { data, options }: Problem): number[] {
  const numeric = numericFeatures(data);
  const best = data.y ? svm.bestColumns(numericPoints(data), data.y, regresses(options)) : [0, 1];
  return best.map((column) => numeric[column]);
}

export const OVERVIEW_JOBS = {
  bestAxes: ({ svm }: Session, problem: Problem) =>
    bestFeatures(svm, problem).map((feature) => problem.data.features[feature].name),

  principalComponents: ({ svm }: Session, problem: Problem) => componentsOf(svm, problem),

  /** The best axes, and the principal components as well if only their plane shows the model's boundary. */
  async firstPicture(
    { svm }: Session,
    { problem, at }: { problem: Problem; at: number[] },
    { signal }: JobControl,
  ): Promise<{ axes: string[]; components?: Components }> {
    const { data, options } = problem;
    const numeric = numericFeatures(data);
    const plotted = bestFeatures(svm, problem);
    const axes = plotted.map((feature) => data.features[feature].name);
    const tried = regresses(options) ? undefined : await trial(svm, problem, signal);
    if (!tried) return { axes };

    const { model, points } = tried;
    const sliced = points.map((point) =>
      Float64Array.from(at, (value, feature) => (plotted.includes(feature) ? point[feature] : value)),
    );
    const onAxes = minority(model, sliced);
    if (onAxes >= LEAST_KEPT * minority(model, points)) return { axes };
    const components = componentsOf(svm, problem);
    const dropped = points.map((point) => onComponents(components, numeric, at, point));
    return !onAxes || minority(model, dropped) > onAxes ? { axes, components } : { axes };
  },

  /** How much each of the scene's predictors matters to the model. A text predictor counts all its indicators. */
  importance(session: Session, columns: readonly string[]) {
    const { model, data } = current(session);
    const values = session.svm.importance(model, data.x);
    const byName = new Map<string, number>();
    data.features.forEach(({ column }, at) => {
      byName.set(columns[column], Math.hypot(byName.get(columns[column]) ?? 0, values[at]));
    });
    return byName;
  },
};

declare module "./jobs.ts" {
  interface Jobs extends Readonly<typeof OVERVIEW_JOBS> {}
}
