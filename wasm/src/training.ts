import type { Steps } from "../generated/engine.js";
import type { Engine } from "./engine.ts";
import { TrainedModel } from "./model.ts";
import { type Call, readCall } from "./options.ts";
import { withSupportVectors } from "./points.ts";
import { type Job, startAfterReading, started } from "./slices.ts";
import type { Model, Options, Points, Step, Targets } from "./types.ts";

export function trainingJob(engine: Engine, x: Points, y: Targets, options?: Options): Job<Model> {
  const since = performance.now();
  const call = readCall(engine, x, y, options);
  return startAfterReading(call, since, () => startTraining(engine, call, options));
}

function startTraining(engine: Engine, call: Call, options?: Options): Job<Model> {
  const { core, check } = engine;
  const earlier =
    options?.warmStart === undefined ? undefined : TrainedModel.dataOf("warmStart", options.warmStart);
  const training = started(new core.Training(), (job) =>
    check(job.start(call.x, call.y.values, call.request, earlier), call.y.names),
  );
  return {
    step: (work) => check(training.step(work), call.y.names),
    progress: () => training.progress(),
    result: () =>
      new TrainedModel(engine, withSupportVectors(check(training.take()), call.x), call.y.names, call),
    free: () => training.delete(),
  };
}

/** A caller may drop an iterator halfway, with nothing to free by hand. */
const abandoned = new FinalizationRegistry<Steps>((handle) => {
  if (!handle.isDeleted()) handle.delete();
});

function* follow(engine: Engine, handle: Steps, call: Call): IterableIterator<Step> {
  const next = () => engine.check(handle.next(), call.y.names);
  try {
    for (let step = next(); step; step = next()) {
      yield {
        ...step,
        pair: step.pair ?? null,
        model: new TrainedModel(engine, step.model, call.y.names, call),
      };
    }
  } finally {
    handle.delete();
  }
}

export function steps(engine: Engine, x: Points, y: Targets, options?: Options): IterableIterator<Step> {
  const call = readCall(engine, x, y, options);
  const handle = started(new engine.core.Steps(), (job) =>
    engine.check(job.start(call.x, call.y.values, call.request), call.y.names),
  );
  const iterator = follow(engine, handle, call);
  abandoned.register(iterator, handle);
  return iterator;
}
