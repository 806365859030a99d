import type { Transform } from "../../../../../wasm/src/teaching-types.ts";
import { type PaintRequest, paint } from "../../../engine/paint.ts";
import { type JobControl, pointsOf, type Session } from "../../../engine/session.ts";
import { lastProblem, lastTrained } from "../parts/last-model.ts";

/** Φ of two places. Only the first `listed` features are sent, and `rest` sums the others' products. */
export function expansion(
  session: Session,
  input: { points: number[][]; transform: Transform; listed: number },
) {
  const { svm } = session;
  const { points, transform, listed } = input;
  const { data, options } = lastProblem(session);
  const scaling = options.scale === false ? undefined : svm.scaling(pointsOf(data), data.y, options);
  const cut =
    transform.kernel === "radial" ? ({ ...transform, kernel: "truncated-radial" } as const) : transform;
  const [first, second] = points.map((point) =>
    options.transform ? svm.transform([point], options) : point,
  );
  // K is the whole Gaussian's. That ignores `degree`, but would refuse the 0 that a cut series may have.
  const { kernel } = svm.expand(
    first,
    second,
    cut === transform ? transform : { ...transform, degree: 1 },
    scaling,
  );
  const whole = svm.expand(first, second, cut, scaling);
  const { factors, weights, products, product } = whole;
  return {
    ...{ product, kernel, count: factors.length },
    rest: products.subarray(listed).reduce((sum, each) => sum + each, 0),
    features: factors.slice(0, listed).map((columns, k) => ({
      columns,
      weight: weights[k],
      values: [whole.first[k], whole.second[k], products[k]],
    })),
  };
}

export function polynomialEffort(session: Session, { columns, degree }: { columns: number; degree: number }) {
  return session.svm.effort(columns, { kernel: "polynomial", degree, coef0: 1 });
}

/** The boundary of a Gaussian model whose series stops at `degree`, and how many points it calls differently. */
export async function truncated(
  session: Session,
  { degree, request }: { degree: number; request: PaintRequest },
  { signal }: JobControl,
) {
  const { data, model: exact } = lastTrained(session);
  const options = { ...lastProblem(session).options, kernel: "truncated-radial", degree } as const;
  const model = await session.svm.trainAsync(pointsOf(data), data.y, options, { signal });
  const { boundary, window, tint } = await paint(model, request);
  tint?.image.close();
  const differing = model.fitted?.filter((label, row) => label !== exact.fitted?.[row]).length ?? 0;
  return { picture: { window, boundary, margins: [] }, differing };
}
