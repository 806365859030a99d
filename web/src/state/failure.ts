import { type ErrorCode, SvmError } from "../../../wasm/src/error.ts";

export interface Failure {
  /** `"internal"` is anything but an `SvmError`. */
  code: ErrorCode | "internal";
  message: string;
  /** The rows at fault. */
  rows: readonly number[];
}

export function failureOf(error: unknown): Failure {
  if (!(error instanceof SvmError)) return { code: "internal", message: String(error), rows: [] };
  return { code: error.code, message: error.message, rows: error.rows };
}
