export type ErrorCode =
  | "invalid-input"
  | "not-separable"
  | "infeasible-nu"
  | "overflow"
  | "ill-conditioned"
  | "too-large"
  | "cancelled";

/** Every failure of the library. The library stays usable after any of them. */
export class SvmError extends Error {
  override readonly name = "SvmError";
  readonly code: ErrorCode;
  /** The rows at fault, from 0. For `not-separable`, points whose class hulls meet. */
  readonly rows: readonly number[];

  constructor(code: ErrorCode, message: string, rows: readonly number[] = []) {
    super(message);
    this.code = code;
    this.rows = rows;
  }
}
