import type { ErrorCode } from "../../../wasm/src/error.ts";
import type { Label } from "../../../wasm/src/types.ts";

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

export interface TaskDetail {
  lesson: string;
  /** From 1. */
  step: number;
  solved: boolean;
}

/** What a parent page may post to a frame. Each one also asks for the frame's events. */
export type FrameRequest =
  | { type: "svm-listen" }
  | { type: "svm-get-scene"; id?: unknown }
  | { type: "svm-set-scene"; scene: unknown };
