import type { Engine } from "./engine.ts";
import { checkKeys, invalid, number, numbers } from "./invalid.ts";
import { readCall } from "./options.ts";
import { readPoints } from "./points.ts";
import { type Job, run, runInSlices, started } from "./slices.ts";
import { decode } from "./targets.ts";
import type { MixturePart, OutOfFold, Testing } from "./testing-types.ts";
import type { Options, Points, Targets } from "./types.ts";

export function createTesting(engine: Engine): Testing {
  const { core, check, limits } = engine;

  function crossJob(x: Points, y: Targets, options?: Options): Job<OutOfFold> {
    const call = readCall(engine, x, y, options);
    const job = started(new core.CrossPrediction(), (each) =>
      check(each.start(call.x, call.y.values, call.request), call.y.names),
    );
    // One class has no targets, and predicts whether a point is inside.
    const names = call.y.values.length ? call.y.names : [false, true];
    return {
      step: (work) => check(job.step(work), call.y.names),
      progress: () => job.progress(),
      result() {
        const { decisionValues, predicted } = job.take();
        return { decisionValues: decisionValues.values, predicted: decode(predicted, names) };
      },
      free: () => job.delete(),
    };
  }

  return {
    roc: (f, signs) => check(core.roc(numbers("f", f), numbers("signs", signs))),
    crossPredict: (x, y, options) => run(crossJob(x, y, options)),
    crossPredictAsync: (x, y, options, control) => runInSlices(() => crossJob(x, y, options), control),
    bayes(mixture, x) {
      checkKeys("the mixture", mixture, ["parts", "deviation"]);
      const parts: readonly MixturePart[] = mixture.parts;
      if (!Array.isArray(mixture.parts)) throw invalid("parts", parts, "an array");
      for (const part of parts) checkKeys("a part", part, ["centre", "class", "weight", "radius", "side"]);
      const each = (name: keyof MixturePart, absent?: number) =>
        Float64Array.from(parts, (part) => number(`A part's ${name}`, part[name] ?? absent));
      const plane = (points: Points) => readPoints(points, { columns: 2 }, limits);
      const law = {
        centres: plane(parts.map(({ centre }) => centre)),
        classes: each("class"),
        weights: each("weight", 1),
        radii: each("radius", 0),
        sides: each("side", 0),
        deviation: number("deviation", mixture.deviation),
      };
      return check(core.bayes(law, plane(x)));
    },
  };
}
