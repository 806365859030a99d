import { transfer } from "comlink";
import { FILE_JOBS } from "../import/jobs.ts";
import { LESSON_JOBS } from "../lessons/jobs.ts";
import type { Problem } from "../scene/training.ts";
import { VIEW_JOBS } from "../views/jobs.ts";
import { train } from "./fit.ts";
import { type PaintRequest, paint } from "./paint.ts";
import { current, type JobControl, pointsOf, type Session } from "./session.ts";

/** Everything that the page can ask of the worker. A job is `(session, input, control) => plain data`. */
export const JOBS = {
  ...FILE_JOBS,
  ...LESSON_JOBS,
  ...VIEW_JOBS,

  /** Trains, where a problem is given, and paints, in one round trip. */
  async update(session: Session, input: { problem?: Problem; request: PaintRequest }, control: JobControl) {
    const summary = input.problem && (await train(session, input.problem, control));
    const picture = await paint(current(session).model, input.request);
    return transfer({ fit: summary, picture }, picture.tint ? [picture.tint.image] : []);
  },

  async crossValidate(session: Session, folds: number, { signal }: JobControl) {
    const { data, options, model } = current(session);
    const cross = Math.min(folds, data.rows.length);
    const validating = { ...options, cross, probability: false, warmStart: model };
    return (await session.svm.trainAsync(pointsOf(data), data.y, validating, { signal })).crossValidation;
  },
};

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[1];
export type JobOutput<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
