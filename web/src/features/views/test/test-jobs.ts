import { mean } from "d3-array";
import type { Mixture } from "../../../../../wasm/src/testing-types.ts";
import type { Label } from "../../../../../wasm/src/types.ts";
import { boundaryOf, type Lines } from "../../../engine/contour.ts";
import { linesOf } from "../../../engine/lines.ts";
import { gridOver, type PaintRequest } from "../../../engine/paint.ts";
import { type JobControl, pointsOf, type Session } from "../../../engine/session.ts";
import type { Problem, Sample } from "../../../scene/problem.ts";
import { DRAWN_CLASSES } from "../../../scene/scene.ts";
import { lastTrained } from "../parts/last-model.ts";

/** The Bayes boundary is smooth, and each sample of it sums hundreds of densities. */
const BAYES_SAMPLES = 16_000;

export interface Judged {
  classes: Label[];
  machine: number;
  /** The classes that the machine calls −1 and +1. */
  labels: Label[];
}

/** How predictions and decision values compare with the truth: a table and one machine's curve, or residuals. */
function judge({ svm }: Session, judged: Judged, y: Label[], predicted: Label[], values: Float64Array) {
  const { labels, machine } = judged;
  if (!labels.length) {
    const residuals = Float64Array.from(y, (truth, row) => (truth as number) - values[row]);
    return { size: y.length, error: mean(residuals, (each) => each ** 2) ?? 0, fit: { values, residuals } };
  }
  // A class may be missing from the training rows, and its rows are still errors.
  const classes = [...new Set([...judged.classes, ...y])];
  const confusion = classes.map(() => classes.map(() => 0));
  for (const [row, truth] of y.entries())
    confusion[classes.indexOf(predicted[row])][classes.indexOf(truth)]++;
  const rows = [...y.keys()].filter((row) => labels.includes(y[row]));
  const f = Float64Array.from(rows, (row) => values[row * (values.length / y.length) + machine]);
  const signs = Int8Array.from(rows, (row) => (y[row] === labels[1] ? 1 : -1));
  const ranking =
    signs.includes(1) && signs.includes(-1) ? { f, signs, labels, ...svm.roc(f, signs) } : undefined;
  return {
    size: y.length,
    error: mean(y, (truth, row) => Number(truth !== predicted[row])) ?? 0,
    table: { classes, confusion },
    ranking,
  };
}

export type Outcome = ReturnType<typeof judge>;
export type Ranking = NonNullable<Outcome["ranking"]>;

/** The plot's model on rows that it has not seen. */
export function testSample(session: Session, { sample, ...judged }: Judged & { sample: Sample }): Outcome {
  const { model } = lastTrained(session);
  return judge(session, judged, sample.y ?? [], model.predict(sample.x), model.decisionValues(sample.x));
}

/** Each training row under the model of the other folds. It needs no model from the session. */
export async function testFolds(
  session: Session,
  { problem: { data, options }, folds, ...judged }: Judged & { problem: Problem; folds: number },
  { signal }: JobControl,
): Promise<Outcome> {
  const found = await session.svm.crossPredictAsync(
    pointsOf(data),
    data.y,
    { ...options, cross: folds },
    { signal },
  );
  return judge(session, judged, data.y ?? [], found.predicted, found.decisionValues);
}

export function thresholdLine(
  session: Session,
  input: { request: PaintRequest; machine: number; level: number },
) {
  return boundaryOf(lastTrained(session).model, input.request, input.machine, input.level);
}

/** The share of a sample that the Bayes rule gets wrong. */
export function bayesError({ svm }: Session, { law, sample }: { law: Mixture; sample: Sample }) {
  const { classes } = svm.bayes(law, sample.x);
  return { error: mean(classes, (group, row) => Number(DRAWN_CLASSES[group] !== sample.y?.[row])) ?? 0 };
}

export function bayesBoundary({ svm }: Session, input: { law: Mixture; request: PaintRequest }): Lines {
  const { law, request } = input;
  const grid = gridOver(request, Math.sqrt(BAYES_SAMPLES / (request.width * request.height)));
  const { x, y, width, height } = grid;
  const places = new Float64Array(2 * width * height);
  for (let at = 0; at < width * height; at++) {
    places[2 * at + request.axes[0]] = x[0] + (((at % width) + 0.5) / width) * (x[1] - x[0]);
    places[2 * at + request.axes[1]] = y[1] - ((Math.floor(at / width) + 0.5) / height) * (y[1] - y[0]);
  }
  const rule = svm.bayes(law, places);
  const classes = [...new Set(law.parts.map((part) => part.class))];
  const signed = rule.leads.map((lead, at) => (rule.classes[at] ? lead : -lead));
  const field = Float32Array.from(classes.length > 2 ? [...rule.classes, ...rule.leads] : signed);
  return { window: request.window, lines: linesOf({ classes }, field, grid).boundary };
}
