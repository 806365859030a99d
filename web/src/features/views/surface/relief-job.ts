import { SvmError } from "../../../../../wasm/src/error.ts";
import type { Label } from "../../../../../wasm/src/types.ts";
import { supportFlags } from "../../../engine/fit.ts";
import type { PaintRequest } from "../../../engine/paint.ts";
import type { JobControl, Session } from "../../../engine/session.ts";
import { conditions } from "../parts/condition-jobs.ts";
import { lastTrained, pairProblem } from "../parts/last-model.ts";
import type { Pair } from "../parts/pair.ts";

/** A surface, the plane that cuts it, and the points on it. */
export interface Relief {
  /** The surface's height and then the plane's, at the centre of each of `cells` × `cells`, from the top left. */
  grid: ArrayLike<number>;
  rows: Int32Array;
  heights: ArrayLike<number>;
  flags: Uint8Array;
  /** The classes below and above the plane. */
  labels: Label[];
  /** For a lift: how many points are on the wrong side of the plane. */
  wrong?: number;
}

export interface ReliefRequest extends Pick<PaintRequest, "window" | "axes" | "at" | "directions"> {
  lifted: boolean;
  cells: number;
  pair: Pair;
}

function landscape(session: Session, { window, axes, at, directions, cells, pair }: ReliefRequest): Relief {
  const { model } = lastTrained(session);
  const field = model.field({ ...window, axes, at, directions, width: cells, height: cells });
  const grid = new Float32Array(2 * cells ** 2);
  for (let cell = 0; cell < cells ** 2; cell++) grid[2 * cell] = field[pair.machine * cells ** 2 + cell];
  const { rows, score, y, cases } = conditions(session, pair.machine);
  const flags = new Uint8Array((rows.at(-1) ?? 0) + 1);
  for (const [at, row] of rows.entries()) flags[row] = cases[at];
  return { grid, rows, flags, labels: pair.labels, heights: score.map((value, index) => value * y[index]) };
}

/** Lifts by the scene's own kernel if that is of second order, and otherwise by the quadratic one. */
async function lift(session: Session, { window, axes, cells, pair }: ReliefRequest, signal: AbortSignal) {
  const { svm } = session;
  const { x, y, rows, options } = pairProblem(session, pair.labels);
  if (options.kernel !== "polynomial" || options.degree !== 2)
    Object.assign(options, { kernel: "quadratic", formula: undefined });
  const model = await svm.trainAsync(x, y, options, { signal });
  if (model.classes.length > 2) {
    throw new SvmError(
      "invalid-input",
      "The lift takes one pair of classes, and there is no model yet to choose it from.",
    );
  }
  const along = ([from, to]: readonly number[], cell: number) => from + ((cell + 0.5) / cells) * (to - from);
  const places = new Float64Array(2 * cells ** 2);
  for (let cell = 0; cell < cells ** 2; cell++) {
    places[2 * cell + axes[0]] = along(window.x, cell % cells);
    places[2 * cell + axes[1]] = along(window.y.toReversed(), Math.floor(cell / cells));
  }
  return {
    grid: svm.lift(model, places),
    rows,
    heights: svm.lift(model, x).filter((_, at) => at % 2 === 0),
    flags: supportFlags(model, rows),
    labels: model.classes,
    wrong: Math.round(model.error(x, y) * rows.length),
  };
}

export async function relief(
  session: Session,
  request: ReliefRequest,
  { signal }: JobControl,
): Promise<Relief> {
  return request.lifted ? lift(session, request, signal) : landscape(session, request);
}
