import type { Session } from "../../../engine/session.ts";
import { lastTrained, pointsAt } from "./last-model.ts";

/** The heat map shows at most this many rows of Q. */
const MOST_CELLS = 160;
/** The plot draws at most this many shares. */
const MOST_TERMS = 300;

function optimalityOf(session: Session, machine: number) {
  const { model, data } = lastTrained(session);
  return session.svm.optimality(model, data.x, data.y, machine);
}

/** One machine's optimality conditions, by the scene's rows. */
export function conditions(session: Session, machine: number, optimality = optimalityOf(session, machine)) {
  const { svm } = session;
  const { model, data } = lastTrained(session);
  const { type, kernel, transform, cost } = model.parameters;
  const { bias, margin } = model.machines[machine];
  const flat = kernel === "linear" && !transform;
  return {
    ...optimality,
    rows: optimality.rows.map((row) => data.rows[row]),
    ...{ type, bias, margin },
    hard: type === "C-classification" && cost === Infinity,
    ...svm.ties(model, data.x, data.y, machine),
    /** In the data's own units, and in the kernel's. */
    plane: flat ? svm.plane(model, machine) : undefined,
    w: flat ? svm.normal(model, machine) : undefined,
    /** The number of features of Φ, which the lecture writes d̃. */
    dimensions: model.features,
    weights: Object.fromEntries(model.classes.map((label, at) => [String(label), model.classWeights[at]])),
  };
}

export type Conditions = ReturnType<typeof conditions>;

/** The conditions, with Q for an even sample of the points that includes the selected one. */
export function dualProblem(session: Session, { machine, selected }: { machine: number; selected?: number }) {
  const { model, data } = lastTrained(session);
  const optimality = optimalityOf(session, machine);
  const { rows, y } = optimality;
  const sign = (index: number) => (model.classes.length ? y[index] : 1);
  /** Indexes into the conditions, one class after the other, so that Q falls into blocks. */
  const order = [...rows.keys()].sort((a, b) => sign(a) - sign(b));
  const stride = Math.ceil(order.length / MOST_CELLS);
  const sample = order.filter((index, at) => at % stride === 0 || data.rows[rows[index]] === selected);
  const points = pointsAt(
    data,
    sample.map((index) => rows[index]),
  );
  const q = session.svm.dualMatrix(model, points, sample.map(sign));
  return { ...conditions(session, machine, optimality), order, sample, q };
}

export type DualProblem = ReturnType<typeof dualProblem>;

/** f at a place, with the largest terms first. `rest` is the sum of those after the first `listed`. */
export function sumAt(session: Session, input: { machine: number; place: number[]; listed: number }) {
  const { model, data } = lastTrained(session);
  const { support, coefficients, bias } = model.machines[input.machine];
  const { kernel, shares, f } = session.svm.shares(model, input.place, input.machine);
  const terms = support
    .map((row, k) => ({
      row: data.rows[row],
      coefficient: coefficients[k],
      kernel: kernel[k],
      share: shares[k],
    }))
    .sort((a, b) => Math.abs(b.share) - Math.abs(a.share));
  const rest = terms.slice(input.listed).reduce((sum, { share }) => sum + share, 0);
  return {
    terms: terms.slice(0, MOST_TERMS),
    size: terms.length,
    rest,
    bias,
    f,
    predicted: model.predict([input.place])[0],
  };
}

export type Sum = ReturnType<typeof sumAt>;
