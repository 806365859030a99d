import createModule, {
  type Failure,
  type Limits,
  type MainModule,
  type Request,
} from "../generated/engine.js";
import { type Facts, SvmError } from "./error.ts";
import { show } from "./invalid.ts";
import type { FieldRequest, Label, Parameters, SvmType } from "./types.ts";

export interface Engine {
  readonly core: MainModule;
  readonly limits: Limits;
  readonly defaults: Request;
  readonly types: readonly SvmType[];
  readonly kernels: readonly Parameters["kernel"][];
  readonly outputs: readonly NonNullable<FieldRequest["output"]>[];
  /** A call into the core gives `undefined` where it fails. This throws the reason, with the classes' `names`. */
  check<T>(result: T | undefined, names?: readonly Label[]): T;
}

export function errorOf(failure: Failure, names?: readonly Label[]): SvmError {
  const { code, message, rows, option, value, rule, classes, remedies } = failure;
  const [earlier, later] = Array.from(classes, (label) => names?.[label] ?? label);
  const facts: Partial<Facts> = {
    ...(option && { option }),
    ...(value !== undefined && { value }),
    ...(rule && { rule }),
    ...(classes.length > 0 && { classes: [earlier, later] }),
    remedies: remedies.map(({ to, ...remedy }) => (to === undefined ? remedy : { ...remedy, to })),
  };
  const pair = facts.classes ? `For the classes ${show(earlier)} and ${show(later)}: ` : "";
  return new SvmError(code, pair + message, Array.from(rows), facts);
}

export async function startEngine(wasm: Uint8Array): Promise<Engine> {
  const core = await createModule({ wasm });
  return {
    core,
    limits: core.limits(),
    defaults: core.defaultRequest(),
    types: core.types(),
    kernels: core.kernels(),
    outputs: core.outputs(),
    check(result, names) {
      if (result === undefined) throw errorOf(core.lastFailure(), names);
      return result;
    },
  };
}
