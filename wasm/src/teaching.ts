import type { Engine } from "./engine.ts";
import { checkKeys, invalid, isList, number, numbers } from "./invalid.ts";
import { TrainedModel } from "./model.ts";
import { readParameters, readScaling, regresses } from "./options.ts";
import { readPoints } from "./points.ts";
import { readTargets } from "./targets.ts";
import type { Teaching, Transform } from "./teaching-types.ts";
import type { Model, Points, Targets } from "./types.ts";

export function createTeaching(engine: Engine): Teaching {
  const { core, check, limits } = engine;
  const dataOf = (model: Model) => TrainedModel.dataOf("model", model);
  const rowsOf = (model: Model, x: Points) => readPoints(x, { columns: model.columns }, limits);

  function whole(name: string, value: number): number {
    if (number(name, value) !== (value | 0)) throw invalid(name, value, "a whole number");
    return value;
  }

  function targetsOf({ parameters: { type } }: Model, y: Targets): Float64Array {
    if (type === "one-classification") return new Float64Array();
    return readTargets(y, regresses(type), limits.classes).values;
  }

  function parametersOf(transform: Transform) {
    checkKeys("the transform", transform, ["kernel", "gamma", "degree", "coef0"]);
    return readParameters(engine, transform);
  }

  return {
    optimality: (model, x, y, machine = 0) =>
      check(core.optimality(dataOf(model), whole("machine", machine), rowsOf(model, x), targetsOf(model, y))),
    shares: (model, place, machine = 0) =>
      check(core.shares(dataOf(model), whole("machine", machine), rowsOf(model, place))),
    normal: (model, machine = 0) => check(core.normal(dataOf(model), whole("machine", machine))),
    dualMatrix: (model, x, signs) =>
      check(core.dualMatrix(dataOf(model), rowsOf(model, x), numbers("signs", signs))),
    lift: (model, x, machine = 0) =>
      check(core.lift(dataOf(model), whole("machine", machine), rowsOf(model, x))),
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
