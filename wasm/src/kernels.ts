import type { Engine } from "./engine.ts";
import type { Kernels } from "./kernel-types.ts";
import { modelArguments } from "./model-arguments.ts";
import { plain, readCall } from "./options.ts";
import { readPoints } from "./points.ts";
import type { Options, Points } from "./types.ts";
import { readView } from "./view.ts";

export function createKernels(engine: Engine): Kernels {
  const { core, check, limits } = engine;
  const { machineOf } = modelArguments(engine);

  /** What concerns y has no bearing on a kernel. */
  function callOf(x: Points, options: Options = {}) {
    const call = readCall(engine, x, null, { ...options, type: undefined, classWeights: undefined });
    return [call.x, call.request] as const;
  }

  return {
    mercer(x, options) {
      const {
        eigenvalues,
        witness,
        asymmetry = null,
        ...verdict
      } = check(core.mercer(...callOf(x, options)));
      return {
        ...verdict,
        eigenvalues: plain(eigenvalues),
        witness: witness
          ? { ...witness, rows: plain(witness.rows), coefficients: plain(witness.coefficients) }
          : null,
        asymmetry,
      };
    },
    kernelMatrix: (x, options) => check(core.kernelMatrix(...callOf(x, options))),
    kernelField(x, options, pin, view) {
      const [rows, request] = callOf(x, options);
      const place = readPoints(pin, { columns: rows.columns }, limits);
      return check(core.kernelField(rows, request, place, readView(engine, view, rows.columns)));
    },
    transform(x, options) {
      const [rows, { parameters }] = callOf(x, options);
      return check(core.transformed(rows, parameters));
    },
    equation(model, machine = 0) {
      const found = check(core.equation(...machineOf(model, machine)));
      const terms = found?.terms.map(({ factors, coefficient }) => ({
        factors: plain(factors),
        coefficient,
      }));
      return terms ? { terms, denominator: found?.denominator ?? null } : null;
    },
  };
}
