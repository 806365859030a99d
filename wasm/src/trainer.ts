import type { Engine } from "./engine.ts";
import { restore } from "./json.ts";
import { TrainedModel } from "./model.ts";
import { publicScaling, readCall } from "./options.ts";
import { run, runInSlices } from "./slices.ts";
import { steps, trainingJob } from "./training.ts";
import { tuningJob } from "./tuning.ts";
import type { Trainer } from "./types.ts";

export function createTrainer(engine: Engine): Trainer {
  return {
    train: (x, y, options) => run(trainingJob(engine, x, y, options)),
    trainAsync: (x, y, options, control) => runInSlices(() => trainingJob(engine, x, y, options), control),
    steps: (x, y, options) => steps(engine, x, y, options),
    tune: (x, y, options, grid) => run(tuningJob(engine, [x, y, options, grid])),
    tuneAsync: (x, y, options, grid, control) =>
      runInSlices(() => tuningJob(engine, [x, y, options, grid], control?.onResult), control),
    scaling(x, y, options) {
      const call = readCall(engine, x, y, options);
      return publicScaling(engine.check(engine.core.scaling(call.x, call.y.values, call.request)));
    },
    fromJSON(json) {
      const { data, names } = restore(engine, json);
      return new TrainedModel(engine, data, names);
    },
    memory: () => engine.core.memory(),
  };
}
