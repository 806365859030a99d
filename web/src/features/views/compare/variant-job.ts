import { train } from "../../../engine/fit.ts";
import { type PaintRequest, paint } from "../../../engine/paint.ts";
import { type Parcel, problemIn } from "../../../engine/parcel.ts";
import type { JobControl, Session } from "../../../engine/session.ts";
import { lastTrained } from "../parts/last-model.ts";

/** Trains and paints one of the models to compare. It needs no model from the session, and leaves none there. */
export async function variant(
  { svm }: Session,
  { request, ...parcel }: Parcel & { request: PaintRequest },
  { signal }: JobControl,
) {
  const own: Session = { svm };
  const fit = await train(own, problemIn(parcel), { signal, report() {} });
  return { fit, picture: await paint(lastTrained(own).model, { ...request, probability: false }) };
}
