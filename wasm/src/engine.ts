import createModule, {
  type Failure,
  type Limits,
  type MainModule,
  type Request,
} from "../generated/engine.js";
import { type ErrorCode, SvmError } from "./error.ts";

/** In the order of `svm::ErrorCode`. */
const codes: readonly ErrorCode[] = [
  "invalid-input",
  "not-separable",
  "infeasible-nu",
  "overflow",
  "ill-conditioned",
  "too-large",
];

export interface Engine {
  readonly core: MainModule;
  readonly limits: Limits;
  readonly defaults: Request;
  /** A call into the core gives `undefined` where it fails. This throws the reason. */
  check<T>(result: T | undefined): T;
}

export function errorOf({ code, message, rows }: Failure): SvmError {
  return new SvmError(codes[code], message as string, Array.from(rows));
}

export async function startEngine(wasm: Uint8Array): Promise<Engine> {
  const core = await createModule({ wasm });
  return {
    core,
    limits: core.limits(),
    defaults: core.defaultRequest(),
    check(result) {
      if (result === undefined) throw errorOf(core.lastFailure());
      return result;
    },
  };
}
