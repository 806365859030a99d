import { groupLabels, recoded } from "../../scene/recode.ts";
import { ownGamma, resolveScene } from "../../scene/resolve.ts";
import { same } from "../../scene/same.ts";
import { type Recoding, type Scene, type SceneInput, taskOf } from "../../scene/scene.ts";
import type { Table } from "../../scene/table.ts";
import { PLAIN_TYPES } from "../../scene/tasks.ts";
import type { Draft } from "./draft.ts";
import { classRule, groupingOf, labelsOf, mergesOf, respelled } from "./target-classes.ts";
import { withTestSet } from "./test-set.ts";

const choicesOf = ({ task, target, grouping, predictors, subset, merged, scale, test }: Draft) => ({
  ...{ task, target, grouping, predictors, subset, merged, scale, test },
});

/** Whether the plot of the scene that is being revised still suits it: the same classes, and its axes still in use. */
export function keepsPicture({ base }: Draft, scene: Scene): boolean {
  const question = ({ target, classes, options }: Scene) => [target, classes, taskOf(options.type)];
  if (!base || !same(question(base), question(scene))) return false;
  return base.components ? same(base.predictors, scene.predictors) : same(base.axes, scene.axes);
}

/** Whether a column's labels are merged in the draft and not in its scene, or the other way round. */
const isRespelled = ({ merged, initial }: Draft, column: string) =>
  merged.includes(column) !== Boolean(initial?.merged.includes(column));

/** The settings of `base` that still mean something under the draft's choices. */
function carried(draft: Draft, base: Scene, sameLabels: boolean): SceneInput {
  const { cost, classWeights, type } = base.options;
  const sameTask = taskOf(type) === draft.task;
  const { viewport, at, classes, otherTasks, axes, components, ...rest } = base;
  const predictors = new Set(draft.predictors);
  return {
    ...rest,
    classes: sameTask && sameLabels ? classes : undefined,
    axes: components ? axes : axes.filter((name) => predictors.has(name)),
    components,
    at: Object.fromEntries(
      Object.entries(at).filter(([name]) => predictors.has(name) && !isRespelled(draft, name)),
    ),
    options: {
      ...base.options,
      type: sameTask ? type : PLAIN_TYPES[draft.task],
      gamma: ownGamma(base),
      cost: sameTask || cost < Infinity ? cost : 1,
      scale: draft.scale,
      classWeights: sameTask && sameLabels ? classWeights : undefined,
    },
  };
}

/** The draft's table after its new steps. Classes that were made before keep the edits made to them since. */
function prepared(draft: Draft, merges: Recoding[], grouping?: Recoding): Table {
  const { table, grouped } = draft;
  const merged = recoded(table, merges);
  if (!grouping) return merged;
  if (!grouped || !same(grouped.step, grouping) || isRespelled(draft, grouped.step.from))
    return recoded(merged, [grouping]);
  return {
    columns: [...merged.columns, grouping.column],
    points: merged.points.map((row, at) => [...row, grouped.classes[at]]),
  };
}

/** It throws an `SvmError` where the choices make no scene. */
export function sceneOfDraft(draft: Draft): Scene {
  const { task, predictors, base, test, grouped } = draft;
  if (base && draft.initial && same(choicesOf(draft), choicesOf(draft.initial))) return base;
  const [merges, grouping] = [mergesOf(draft), groupingOf(draft)];
  const isOpen = (step: Recoding) =>
    step === grouped?.step || ("merge" in step && draft.initial?.merged.includes(step.column));
  const earlier = base?.recode?.filter((step) => !isOpen(step)) ?? [];
  const recode = [...earlier, ...merges, ...(grouping ? [grouping] : [])];
  const target = grouping?.column ?? draft.target;
  const sameLabels =
    target === base?.target && same(grouping, grouped?.step) && !isRespelled(draft, target as string);
  const recodedTest =
    test.kind === "file" ? { ...test, table: test.table && recoded(test.table, recode) } : test;
  const input = base
    ? carried(draft, base, sameLabels)
    : { options: { type: PLAIN_TYPES[task], scale: draft.scale }, private: true };

  const rule = classRule(draft);
  const kept = rule?.values && respelled(draft, draft.target as string, rule.values);
  const classes = kept && (input.classes ?? labelsOf(draft, draft.target as string));
  const scene = resolveScene({
    ...input,
    ...withTestSet(prepared(draft, merges, grouping), recodedTest, predictors),
    ...(test.kind === "file" && { private: true }),
    // A preset cannot generate the columns that these add.
    ...(base?.size &&
      (grouping || test.kind === "file") && { dataset: undefined, size: undefined, noise: undefined }),
    recode: recode.length ? recode : undefined,
    target,
    predictors,
    classes:
      classes?.filter((label) => kept?.includes(label)) ??
      input.classes ??
      (grouping && groupLabels(grouping)),
    subset: draft.subset.map(({ column, values, ...bounds }) => ({
      ...(column !== undefined && { column }),
      ...(values && { values: column === undefined ? values : respelled(draft, column, values) }),
      ...bounds,
    })),
  });
  return base && keepsPicture(draft, scene) ? { ...scene, viewport: base.viewport } : scene;
}
