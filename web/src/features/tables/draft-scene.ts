import { resolveScene } from "../../scene/resolve.ts";
import { type Condition, type Scene, type SceneInput, taskOf } from "../../scene/scene.ts";
import { featuresOf } from "../../scene/table.ts";
import { PLAIN_TYPES } from "../../scene/tasks.ts";
import type { Draft } from "./draft.ts";
import { mergeLabels } from "./summary.ts";

/** The settings of `base` that still mean something under the draft's choices. */
function carried({ task, target, merged }: Draft, base: Scene): SceneInput {
  const { gamma, cost, scale, classWeights, type } = base.options;
  const sameTask = taskOf(type) === task;
  const sameClasses = sameTask && target === base.target && !merged.includes(target as string);
  const { viewport, at, classes, otherTasks, ...rest } = base;
  return {
    ...rest,
    classes: sameClasses ? classes : undefined,
    options: {
      ...base.options,
      type: sameTask ? type : PLAIN_TYPES[task],
      gamma: gamma === 1 / featuresOf(base, base.predictors).length ? undefined : gamma,
      cost: sameTask || cost < Infinity ? cost : 1,
      scale: scale !== false,
      classWeights: sameClasses ? classWeights : undefined,
    },
  };
}

/** It throws an `SvmError` where the choices make no scene. */
export function sceneOfDraft(draft: Draft): Scene {
  const { table, summaries, task, target, predictors, subset, merged, base } = draft;
  return resolveScene({
    ...(base ? carried(draft, base) : { options: { type: PLAIN_TYPES[task], scale: true }, private: true }),
    columns: table.columns,
    points: mergeLabels(table.points, summaries, merged),
    target,
    predictors,
    subset: subset.map((condition) => withSpellings(condition, draft)),
  });
}

/** Choosing one spelling of a merged label chooses them all. */
function withSpellings(condition: Condition, { summaries, merged }: Draft): Condition {
  const { column, values } = condition;
  const summary = summaries.find(({ name }) => name === column);
  if (!values || !summary) return condition;
  const rows = mergeLabels(
    values.map((value) => [value]),
    [summary],
    merged,
  );
  return { ...condition, values: [...new Set(rows.flat())] as Condition["values"] };
}
