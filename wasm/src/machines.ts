import type { Machines } from "../generated/engine.js";
import { SvmError } from "./error.ts";
import { plain } from "./options.ts";

/** In the order of machines.h. */
const numbers = ["bias", "centredBias", "objective", "kktViolation", "slope", "intercept", "margin"] as const;

/** One machine as plain data. Its `vectors` are places among the model's support vectors. */
export type CoreMachine = Record<Exclude<(typeof numbers)[number], "margin">, number> & {
  vectors: number[];
  coefficients: number[];
  bounded: boolean[];
  margin: number | null;
};

export function unpackMachines(all: Machines): CoreMachine[] {
  const machines: CoreMachine[] = [];
  for (let m = 0; m + 1 < all.starts.length; m++) {
    const [start, count] = [all.starts[m], all.starts[m + 1] - all.starts[m]];
    const [vectors, coefficients, bounded] = [new Array(count), new Array(count), new Array(count)];
    for (let k = 0; k < count; k++) {
      vectors[k] = all.vectors[start + k];
      coefficients[k] = all.coefficients[start + k];
      bounded[k] = all.bounded[start + k] === 1;
    }
    const [bias, centredBias, objective, kktViolation, slope, intercept, size] = plain(
      all.numbers.subarray(m * numbers.length, (m + 1) * numbers.length),
    );
    const margin = Number.isNaN(size) ? null : size;
    machines.push({
      vectors,
      coefficients,
      bounded,
      bias,
      centredBias,
      objective,
      margin,
      kktViolation,
      slope,
      intercept,
    });
  }
  return machines;
}

export function packMachines(machines: CoreMachine[]): Machines {
  const starts = new Int32Array(machines.length + 1);
  machines.forEach(({ vectors, coefficients, bounded }, m) => {
    if (coefficients.length !== vectors.length || bounded.length !== vectors.length) {
      throw new SvmError("invalid-input", "The model is damaged: a machine's lists differ in length.");
    }
    starts[m + 1] = starts[m] + vectors.length;
  });
  return {
    starts,
    vectors: new Int32Array(machines.flatMap(({ vectors }) => vectors)),
    coefficients: new Float64Array(machines.flatMap(({ coefficients }) => coefficients)),
    bounded: new Uint8Array(machines.flatMap(({ bounded }) => bounded.map(Number))),
    numbers: new Float64Array(
      machines.flatMap((machine) => numbers.map((key) => machine[key] ?? Number.NaN)),
    ),
  };
}
