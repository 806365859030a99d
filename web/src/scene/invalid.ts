import { SvmError } from "../../../wasm/src/error.ts";

export function invalid(message: string): SvmError {
  return new SvmError("invalid-input", message);
}
