import { startEngine } from "./engine.ts";
import type { Kernels } from "./kernel-types.ts";
import { createKernels } from "./kernels.ts";
import { createOverview } from "./overview.ts";
import type { Overview } from "./overview-types.ts";
import { createPrimal } from "./primal.ts";
import type { Primal } from "./primal-types.ts";
import { readTable } from "./table/read-table.ts";
import { createTeaching } from "./teaching.ts";
import type { Teaching } from "./teaching-types.ts";
import { createTesting } from "./testing.ts";
import type { Testing } from "./testing-types.ts";
import { createTrainer } from "./trainer.ts";
import type { Trainer } from "./types.ts";

export interface Svm extends Trainer, Teaching, Overview, Primal, Testing, Kernels {
  readTable: typeof readTable;
}

/** Starts an engine from the wasm's bytes. They are passed in, so that a page can hold one copy for every thread. */
export async function createSvm(wasm: Uint8Array): Promise<Svm> {
  const engine = await startEngine(wasm);
  return {
    ...createTrainer(engine),
    ...createTeaching(engine),
    ...createPrimal(engine),
    ...createTesting(engine),
    ...createOverview(engine),
    ...createKernels(engine),
    readTable,
  };
}
