// A problem on its way to the worker. A browser serialises a long array item by item, but hands over a buffer whole.
import { decode } from "../../../wasm/src/targets.ts";
import type { Label } from "../../../wasm/src/types.ts";
import type { Problem } from "../scene/problem.ts";

export interface Parcel {
  problem: Problem;
  /** The training rows' targets. Given `names`, they are indexes into those. */
  targets?: Float64Array;
  names?: Label[];
}

/** A parcel, and the buffers in it that were made for it and can be handed over. */
export function parcelOf({ data, options }: Problem): [Parcel, ArrayBuffer[]] {
  const x = data.x.slice();
  const problem = { data: { ...data, x, y: null }, options };
  const { y } = data;
  if (!y) return [{ problem }, [x.buffer]];
  const numeric = y.every((label) => typeof label === "number");
  const indexes = new Map<Label, number>();
  const targets = new Float64Array(y.length);
  for (let row = 0; row < y.length; row++) {
    if (numeric) targets[row] = y[row] as number;
    else targets[row] = indexes.get(y[row]) ?? indexes.set(y[row], indexes.size).size - 1;
  }
  return [{ problem, targets, names: numeric ? undefined : [...indexes.keys()] }, [x.buffer, targets.buffer]];
}

export function problemIn({ problem, targets, names }: Parcel): Problem {
  return targets ? { ...problem, data: { ...problem.data, y: decode(targets, names) } } : problem;
}
