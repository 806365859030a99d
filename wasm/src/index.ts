import { inflateSync } from "fflate";
import deflated from "../generated/deflated.js";
import { bytesOf } from "./base64.ts";
import { createSvm, type Svm } from "./create.ts";
import { warmUp } from "./warm-up.ts";

export type { Svm } from "./create.ts";
export { type ErrorCode, type Facts, type Remedy, SvmError } from "./error.ts";
export type * from "./kernel-types.ts";
export type * from "./overview-types.ts";
export type * from "./primal-types.ts";
export type * from "./table/read-table.ts";
export { TableError } from "./table/read-table.ts";
export type * from "./teaching-types.ts";
export type * from "./testing-types.ts";
export type * from "./types.ts";

/** Engines share their compiled code, so only the first is warmed up. */
let warm = false;

/** Starts an engine with a memory of its own. One is enough for any number of models. */
export async function load(): Promise<Svm> {
  const svm = await createSvm(inflateSync(bytesOf(deflated)));
  if (!warm) warmUp(svm);
  warm = true;
  return svm;
}
