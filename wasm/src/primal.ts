import type { Engine } from "./engine.ts";
import { checkKeys, choice, number, numbers } from "./invalid.ts";
import { TrainedModel } from "./model.ts";
import { modelArguments } from "./model-arguments.ts";
import { readPoints } from "./points.ts";
import type { LossName, Primal } from "./primal-types.ts";
import { type Job, run, runInSlices, started } from "./slices.ts";
import type { Model, Points, Targets } from "./types.ts";

/** In the order of `svm::Loss`. */
const losses: readonly LossName[] = ["hinge", "logistic", "zero-one", "epsilon-insensitive"];

export function createPrimal(engine: Engine): Primal {
  const { core, check, limits } = engine;
  const { machineOf, trainedOn } = modelArguments(engine);

  function logisticJob(model: Model, x: Points, y: Targets, machine = 0): Job<Model> {
    const job = started(new core.LogisticTraining(), (each) =>
      check(each.start(...trainedOn(model, x, y, machine))),
    );
    const names = typeof model.classes[0] === "number" ? undefined : model.classes;
    return {
      step: (work) => check(job.step(work)),
      progress: () => job.progress(),
      result: () => new TrainedModel(engine, check(job.take()), names),
      free: () => job.delete(),
    };
  }

  return {
    plane: (model, machine = 0) => check(core.plane(...machineOf(model, machine))),
    tryLine(x, signs, line, options = {}) {
      checkKeys("the line", line, ["w", "bias"]);
      checkKeys("the options", options, ["cost", "scale"]);
      const plane = { w: numbers("w", line.w), bias: number("bias", line.bias) };
      const y = numbers("signs", signs);
      const { cost = 1, scale = plane.w.map(() => 1) } = options;
      const costs = typeof cost === "number" ? y.map(() => cost) : numbers("cost", cost);
      const rows = readPoints(x, { columns: plane.w.length }, limits);
      return check(core.tryLine(rows, y, plane, costs, numbers("scale", scale)));
    },
    convexHull: (x) => check(core.convexHull(readPoints(x, { columns: 2 }, limits))),
    closestPoints(model, machine = 0) {
      const ends = check(core.closestPoints(...machineOf(model, machine)));
      return [ends.slice(0, ends.length / 2), ends.slice(ends.length / 2)];
    },
    loss: (name, scores, epsilon = engine.defaults.parameters.epsilon) =>
      check(
        core.loss(
          losses.indexOf(choice("The loss", name, losses)),
          numbers("scores", scores),
          number("epsilon", epsilon),
        ),
      ),
    ties: (model, x, y, machine = 0) => check(core.ties(...trainedOn(model, x, y, machine))),
    logistic: (model, x, y, machine) => run(logisticJob(model, x, y, machine)),
    logisticAsync: (model, x, y, machine, control) =>
      runInSlices(() => logisticJob(model, x, y, machine), control),
  };
}
