import type { Engine } from "./engine.ts";
import { invalid, number } from "./invalid.ts";
import { TrainedModel } from "./model.ts";
import { regresses } from "./options.ts";
import { readPoints } from "./points.ts";
import { readTargets } from "./targets.ts";
import type { Model, Points, Targets } from "./types.ts";

export function whole(name: string, value: number): number {
  if (number(name, value) !== (value | 0)) throw invalid(name, value, "a whole number");
  return value;
}

/** Reads the arguments that the teaching functions share, in the order in which the core takes them. */
export function modelArguments({ limits }: Engine) {
  const rowsOf = (model: Model, x: Points) => readPoints(x, { columns: model.columns }, limits);
  const machineOf = (model: Model, machine: number) =>
    [TrainedModel.dataOf("model", model), whole("machine", machine)] as const;

  function targetsOf({ parameters: { type } }: Model, y: Targets): Float64Array {
    if (type === "one-classification") return new Float64Array();
    return readTargets(y, regresses(type), limits.classes).values;
  }

  const trainedOn = (model: Model, x: Points, y: Targets, machine: number) =>
    [...machineOf(model, machine), rowsOf(model, x), targetsOf(model, y)] as const;
  return { rowsOf, machineOf, trainedOn };
}
