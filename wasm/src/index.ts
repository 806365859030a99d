import binary from "../generated/binary.js";
import { createSvm, type Svm } from "./create.ts";
import { unpack } from "./unpack.ts";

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

/** Starts an engine with a memory of its own. One is enough for any number of models. */
export async function load(): Promise<Svm> {
  return createSvm(await unpack(binary));
}
