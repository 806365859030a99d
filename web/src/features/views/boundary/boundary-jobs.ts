import { extent, range } from "d3-array";
import { train } from "../../../engine/fit.ts";
import { newestProblem } from "../../../engine/kernel-jobs.ts";
import { type PaintRequest, paint } from "../../../engine/paint.ts";
import type { JobControl, Session } from "../../../engine/session.ts";
import { frameOf } from "../../../scene/frame.ts";
import { type Range, taskOf } from "../../../scene/scene.ts";
import { lastTrained, pointsAt } from "../parts/last-model.ts";

/** Past this order, or about this many terms, an equation is too long to read, and too dear to multiply out. */
const HIGHEST_ORDER = 4;
const MOST_TERMS = 2000;
const PADDING = 0.12;

export function boundaryEquation(session: Session, machine: number) {
  const { model } = lastTrained(session);
  const { kernel, degree } = model.parameters;
  const order = { linear: 1, quadratic: 2, polynomial: degree, custom: 2 }[kernel as string];
  if (!order || order > HIGHEST_ORDER || model.scaling.center.length ** order > MOST_TERMS * order)
    return undefined;
  const equation = session.svm.equation(model, machine);
  return equation?.terms.every(({ factors }) => factors.length <= HIGHEST_ORDER) ? equation : undefined;
}

function rangeOf(values: Float64Array): Range {
  const [low = 0, high = 0] = extent(values);
  const pad = PADDING * (high - low) || Math.abs(low) || 1;
  return [low - pad, high + pad];
}

/**
 * Each coordinate of z by the scene's row, with its range. In two coordinates it also paints the model, which is the
 * one that the same options give on z itself.
 */
export async function zSpace(session: Session, request: PaintRequest, { signal }: JobControl) {
  const { svm } = session;
  const { data, options } = newestProblem(session);
  const { transform = [], ...onZ } = options;
  const width = transform.length;
  const { gamma, coef0, degree } = options;
  const size = 1 + Math.max(data.rows.at(-1) ?? 0, data.heldOut.rows.at(-1) ?? 0);
  const z = transform.map(() => new Float64Array(size).fill(Number.NaN));
  const [trained] = [data, data.heldOut].map((sample) => {
    const { rows } = sample;
    const points = pointsAt(sample, range(rows.length));
    const values = rows.length
      ? svm.transform(points, { transform, gamma, coef0, degree })
      : new Float64Array();
    values.forEach((value, at) => {
      z[at % width][rows[Math.floor(at / width)]] = value;
    });
    return values;
  });
  const ranges = z.map(rangeOf);
  const { window } = frameOf({ x: ranges[0], y: ranges[1] }, request.width, request.height, false);
  const hasModel = session.trained?.data === data && session.trained.options === options;
  if (width !== 2 || !hasModel || taskOf(options.type ?? "C-classification") === "curve")
    return { z, ranges, window };

  const own: Session = { svm };
  const flat = { ...data, x: trained, features: data.features.slice(0, 1).flatMap((each) => [each, each]) };
  const heldOut = { x: new Float64Array(), y: null, rows: new Int32Array() };
  await train(
    own,
    { data: { ...flat, heldOut }, options: { ...onZ, probability: false } },
    { signal, report() {} },
  );
  const onPlane = { window, axes: [0, 1] as const, at: [0, 0], directions: undefined, probability: false };
  return { z, ranges, window, picture: await paint(lastTrained(own).model, { ...request, ...onPlane }) };
}
