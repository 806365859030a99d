import type { Label } from "../../../../wasm/src/types.ts";
import { type Scene, taskOf } from "../../scene/scene.ts";
import type { Table } from "../../scene/table.ts";

/** How a model did on the `known` rows, which have both a prediction and a true value. */
export type Score = { known: number } & (
  | {
      task: "classify";
      right: number /** Rows of classes that the model was not trained on. */;
      strangers: number;
    }
  | { task: "curve"; meanSquaredError: number }
);

export function scoreOf(
  { target, options }: Scene,
  classes: readonly Label[],
  { columns, points }: Table,
  predicted: readonly (Label | null)[],
): Score | undefined {
  const [column, task] = [columns.indexOf(target as string), taskOf(options.type)];
  if (column < 0 || task === "outliers") return undefined;
  const pairs = points.flatMap((row, at) =>
    row[column] === null || predicted[at] === null ? [] : { truth: row[column], guess: predicted[at] },
  );
  if (task === "curve") {
    const errors = pairs.flatMap(({ truth, guess }) =>
      typeof truth === "number" ? truth - Number(guess) : [],
    );
    const squares = errors.reduce((sum, error) => sum + error * error, 0);
    return errors.length
      ? { task, known: errors.length, meanSquaredError: squares / errors.length }
      : undefined;
  }
  const trained = new Set(classes.map(String));
  const known = pairs.filter(({ truth }) => trained.has(String(truth)));
  const right = known.filter(({ truth, guess }) => String(truth) === String(guess)).length;
  return pairs.length
    ? { task, known: known.length, right, strangers: pairs.length - known.length }
    : undefined;
}
