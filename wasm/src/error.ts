import type { Label } from "./types.ts";

export type ErrorCode =
  | "invalid-input"
  | "not-separable"
  | "infeasible-nu"
  | "overflow"
  | "ill-conditioned"
  | "too-large"
  | "time-limit"
  | "cancelled";

/** A change to one option that may give a model. */
export interface Remedy {
  action: "raise" | "lower" | "enable" | "change";
  option: string;
  /** A value that is known to work. */
  to?: number;
}

/** What an error's message says, as plain data, so that a caller can word it or act on it. */
export interface Facts {
  /** The rows at fault, from 0. For `not-separable`, points whose class hulls meet. */
  rows: readonly number[];
  /** The option at fault. */
  option?: string;
  value?: Label;
  /** It completes "… must be". */
  rule?: string;
  /** The pair that has no machine. */
  classes?: readonly [Label, Label];
  /** In a formula, the characters at fault: from `start` up to `end`. `index` says which formula of a transform. */
  place?: { start: number; end: number; index?: number };
  /** The known name that is nearest to an unknown one. */
  nearest?: string;
  /** The most promising first. */
  remedies: readonly Remedy[];
}

/** Every failure of the library. The library stays usable after any of them. */
export class SvmError extends Error implements Facts {
  override readonly name = "SvmError";
  readonly code: ErrorCode;
  declare readonly rows: Facts["rows"];
  declare readonly option: Facts["option"];
  declare readonly value: Facts["value"];
  declare readonly rule: Facts["rule"];
  declare readonly classes: Facts["classes"];
  declare readonly place: Facts["place"];
  declare readonly nearest: Facts["nearest"];
  declare readonly remedies: Facts["remedies"];
  readonly #facts: Facts;

  constructor(code: ErrorCode, message: string, rows: readonly number[] = [], facts: Partial<Facts> = {}) {
    super(message);
    this.code = code;
    this.#facts = { remedies: [], ...facts, rows };
    Object.assign(this, this.#facts);
  }

  /** All of them in one value, which survives a structured clone as the error itself does not. */
  get facts(): Facts {
    return this.#facts;
  }
}
