import { transfer } from "comlink";
import type { Model } from "../../../wasm/src/types.ts";
import type { Problem } from "../scene/problem.ts";
import { type Fit, summarise, train } from "./fit.ts";
import { type PaintRequest, paint, paintAtOnce } from "./paint.ts";
import { type Parcel, problemIn } from "./parcel.ts";
import { current, type JobControl, pointsOf, type Session } from "./session.ts";

/** In milliseconds: how long a job that does not pause may train for. */
const LONGEST_HOLD = 3000;

/** A model's picture, with the milliseconds that it took. */
async function painted(model: Model, request: PaintRequest, fit?: Fit) {
  const start = performance.now();
  const picture = await paint(model, request);
  const painting = performance.now() - start;
  return transfer({ fit, picture, painting }, picture.tint ? [picture.tint.image] : []);
}

/** The jobs that keep the main plot's model. */
export const MODEL_JOBS = {
  /** Trains, where a problem is given, and paints, in one round trip. */
  async update(
    session: Session,
    { request, warm, problem, ...rest }: Partial<Parcel> & { request: PaintRequest; warm: boolean },
    control: JobControl,
  ) {
    const fit = problem && (await train(session, problemIn({ problem, ...rest }), control, warm));
    return painted(current(session).model, request, fit);
  },

  /** The picture of a sample's model, which leaves the session's own model alone. */
  async sketch(
    session: Session,
    input: { problem: Problem; request: PaintRequest; warm: boolean },
    { signal }: JobControl,
  ) {
    const { data, options } = input.problem;
    const starting = { ...options, cross: 0, warmStart: input.warm ? session.sketch : undefined };
    session.sketch = await session.svm.trainAsync(pointsOf(data), data.y, starting, { signal });
    return painted(session.sketch, input.request);
  },

  /** A model's counts and its picture, without a pause. */
  atOnce(
    { svm }: Session,
    { problem: { data, options }, request }: { problem: Problem; request: PaintRequest },
  ) {
    const start = performance.now();
    const model = svm.train(pointsOf(data), data.y, { ...options, cross: 0, timeLimit: LONGEST_HOLD });
    if (model.status !== "optimal") return undefined;
    return { fit: summarise(model, data, performance.now() - start), picture: paintAtOnce(model, request) };
  },

  async crossValidate(session: Session, folds: number, { signal }: JobControl) {
    const { data, options, model } = current(session);
    const cross = Math.min(folds, data.rows.length);
    const validating = { ...options, cross, probability: false, warmStart: model };
    return (await session.svm.trainAsync(pointsOf(data), data.y, validating, { signal })).crossValidation;
  },
};

/**
 * Everything that the page can ask of the worker. A job is `(session, input, control) => plain data`. A feature
 * adds the types of its own jobs by declaring this interface again, and `app/worker.ts` gathers their code.
 */
export interface Jobs extends Readonly<typeof MODEL_JOBS> {}

export type JobName = keyof Jobs;
export type JobInput<Name extends JobName> = Parameters<Jobs[Name]>[1];
export type JobOutput<Name extends JobName> = Awaited<ReturnType<Jobs[Name]>>;
