import { sum } from "d3-array";
import type { Model } from "../../../../wasm/src/types.ts";
import { BOUNDED } from "../../scene/marks.ts";
import type { Sample, TrainingData } from "../../scene/problem.ts";
import { taskOf } from "../../scene/scene.ts";

/** What a task can ask of a model. A measure that the model does not have is absent. */
export interface Measures {
  errors?: number;
  heldOutErrors?: number;
  validationErrors?: number;
  supportVectors: number;
  atBound: number;
  margin?: number;
  alphaSum?: number;
}

export function measure(model: Model, data: TrainingData): Measures {
  const { machines, crossValidation, parameters } = model;
  const counts = taskOf(parameters.type) !== "curve";
  const wrong = ({ x, y, rows }: Sample) =>
    counts && rows.length ? Math.round(model.error(x, y) * rows.length) : undefined;
  const accuracy = crossValidation?.accuracy;
  const single = machines.length === 1 ? machines[0] : undefined;
  return {
    errors: wrong(data),
    heldOutErrors: wrong(data.heldOut),
    validationErrors: accuracy === undefined ? undefined : Math.round((1 - accuracy) * data.rows.length),
    supportVectors: model.support.length,
    atBound: model.supportKinds.filter((kind) => kind & BOUNDED).length,
    margin: single?.margin ?? undefined,
    alphaSum: single && sum(single.coefficients, Math.abs),
  };
}
