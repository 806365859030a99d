import type { Engine } from "./engine.ts";
import { TrainedModel } from "./model.ts";
import type { Overview } from "./overview-types.ts";
import { readPoints } from "./points.ts";
import { readTargets } from "./targets.ts";

export function createOverview({ core, check, limits }: Engine): Overview {
  return {
    principalComponents: (x, scale = true) =>
      check(core.principalComponents(readPoints(x, {}, limits), scale)),
    bestColumns(x, y, regression = false) {
      const { values } = readTargets(y, regression, limits.classes);
      return [
        ...check(core.bestColumns(readPoints(x, { rows: values.length }, limits), values, !regression)),
      ];
    },
    importance: (model, x) =>
      check(core.importance(TrainedModel.dataOf("model", model), readPoints(x, model, limits))),
  };
}
