import type { Label } from "../../../../wasm/src/types.ts";
import { type Scene, taskOf } from "../../scene/scene.ts";
import type { Table } from "../../scene/table.ts";

/** How many of a second table's rows bring their own class, and how many of those the model gets right. */
export function scoreOf(scene: Scene, { columns, points }: Table, predicted: readonly (Label | null)[]) {
  const column = columns.indexOf(scene.target as string);
  if (column < 0 || taskOf(scene.options.type) !== "classify") return undefined;
  const score = { known: 0, right: 0 };
  points.forEach((row, at) => {
    if (row[column] === null || predicted[at] === null) return;
    score.known++;
    if (String(row[column]) === String(predicted[at])) score.right++;
  });
  return score.known ? score : undefined;
}
