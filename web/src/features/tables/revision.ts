import { isGrouping } from "../../scene/recode.ts";
import { same } from "../../scene/same.ts";
import { type Scene, taskOf } from "../../scene/scene.ts";
import { columnOf, withoutColumn } from "../../scene/table.ts";
import type { Draft } from "./draft.ts";
import { summarise } from "./summary.ts";
import { medianOf } from "./target-classes.ts";
import { withoutTestSet } from "./test-set.ts";

/** Each table as it was before its labels were merged, by the points that were made of it. */
const merging = new WeakMap<Scene["points"], Pick<Draft, "table" | "merged">>();

/** Lets a merge be taken back for as long as the scene's points are unedited, and the page is not reloaded. */
export function rememberSpellings(scene: Scene, { table, merged }: Draft): void {
  if (merged.length) merging.set(scene.points, { table, merged });
}

/** The choices that made a scene, with its table as it was before its classes were made and its test file joined it. */
export function draftOfScene(scene: Scene): Draft {
  const { predictors, subset, options, recode = [] } = scene;
  const task = taskOf(options.type);
  const { table: own, test } = withoutTestSet(scene);
  const used = new Set([...predictors, ...subset.map(({ column }) => column)]);
  const step = recode
    .filter(isGrouping)
    .find(
      ({ column, from }) =>
        task === "classify" && column === scene.target && !used.has(column) && !predictors.includes(from),
    );
  const plain = step ? withoutColumn(own, step.column) : own;
  const known = merging.get(scene.points);
  const { table, merged } =
    known && same(known.table.columns, plain.columns) ? known : { table: plain, merged: [] };
  const draft: Draft = {
    ...{ table, summaries: summarise(table), task, predictors, subset, test, merged, base: scene },
    target: task === "outliers" ? null : (step?.from ?? scene.target),
    scale: options.scale !== false,
  };
  if (step) {
    draft.grouped = { step, classes: own.points.map((row) => row[columnOf(own, step.column)]) };
    draft.grouping =
      "one" in step ? { one: step.one } : { above: step.above === medianOf(draft) ? "median" : step.above };
  }
  return { ...draft, initial: draft };
}
