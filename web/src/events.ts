import type { ErrorCode } from "../../wasm/src/error.ts";
import type { Label } from "../../wasm/src/types.ts";

export interface TrainedDetail {
  status: "optimal" | "stopped";
  points: number;
  supportVectors: number;
  classes: Label[];
  /** `confusion[predicted][actual]`, in the order of `classes`. */
  confusion?: number[][];
}

export interface ErrorDetail {
  /** `"internal"` is anything but an `SvmError`. */
  code: ErrorCode | "internal";
  message: string;
}
