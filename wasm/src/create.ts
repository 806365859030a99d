import { startEngine } from "./engine.ts";
import { readTable } from "./table/read-table.ts";
import { createTrainer } from "./trainer.ts";
import type { Trainer } from "./types.ts";

export interface Svm extends Trainer {
  readTable: typeof readTable;
}

/** Starts an engine from the bytes that `engineBytes` gives. */
export async function createSvm(wasm: Uint8Array): Promise<Svm> {
  return { ...createTrainer(await startEngine(wasm)), readTable };
}
