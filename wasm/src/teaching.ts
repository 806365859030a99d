import type { Engine } from "./engine.ts";
import { checkKeys, invalid, isList, numbers } from "./invalid.ts";
import { TrainedModel } from "./model.ts";
import { modelArguments, whole } from "./model-arguments.ts";
import { readParameters, readScaling } from "./options.ts";
import { readPoints } from "./points.ts";
import type { Teaching, Transform } from "./teaching-types.ts";

export function createTeaching(engine: Engine): Teaching {
  const { core, check, limits } = engine;
  const { rowsOf, machineOf, trainedOn } = modelArguments(engine);

  function parametersOf(transform: Transform) {
    checkKeys("the transform", transform, ["kernel", "gamma", "degree", "coef0"]);
    return readParameters(engine, transform);
  }

  return {
    optimality: (model, x, y, machine = 0) => check(core.optimality(...trainedOn(model, x, y, machine))),
    shares: (model, place, machine = 0) =>
      check(core.shares(...machineOf(model, machine), rowsOf(model, place))),
    normal: (model, machine = 0) => check(core.normal(...machineOf(model, machine))),
    dualMatrix: (model, x, signs) =>
      check(core.dualMatrix(TrainedModel.dataOf("model", model), rowsOf(model, x), numbers("signs", signs))),
    lift: (model, x, machine = 0) => check(core.lift(...machineOf(model, machine), rowsOf(model, x))),
    expand(first, second, transform, scaling) {
      if (!isList(first)) throw invalid("The first point", first, "an array of numbers");
      const pair = readPoints([first, second], {}, limits);
      const filled = (value: number) => new Array(pair.columns).fill(value);
      const units = readScaling(scaling ?? { center: filled(0), scale: filled(1) });
      const { factors, ...expansion } = check(core.expand(parametersOf(transform), units, pair));
      const { values, columns } = factors;
      const factorsOf = (_: number, row: number) =>
        [...values.subarray(row * columns, (row + 1) * columns)].filter((column) => column >= 0);
      return { ...expansion, factors: Array.from(expansion.weights, factorsOf) };
    },
    effort: (columns, transform) => check(core.effort(parametersOf(transform), whole("columns", columns))),
  };
}
