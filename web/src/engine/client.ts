import { proxy, type Remote, wrap } from "comlink";
import { engineBytes } from "../../../wasm/src/binary.ts";
import { SvmError } from "../../../wasm/src/error.ts";
import { Host } from "./host.ts";
import type { JobInput, JobName, JobOutput } from "./jobs.ts";
import EngineWorker from "./worker.ts?worker&inline";

export interface RunControl {
  signal?: AbortSignal;
  onReport?: (value: unknown) => void;
}

interface Connection {
  host: Host | Remote<Host>;
  worker?: Worker;
}

const listeners = new Map<number, RunControl["onReport"]>();
let shared: Promise<Connection> | undefined;
let users = 0;
let lastId = 0;

/** A policy that forbids workers makes the constructor throw in some browsers, and fires `error` in others. */
function startWorker(): Promise<Worker | undefined> {
  return new Promise<Worker>((resolve, reject) => {
    const worker = new EngineWorker();
    worker.addEventListener("message", () => resolve(worker), { once: true });
    worker.addEventListener("error", reject, { once: true });
  }).catch(() => undefined);
}

async function connect(): Promise<Connection> {
  const [worker, bytes] = await Promise.all([startWorker(), engineBytes()]);
  const host = worker ? wrap<Host>(worker) : new Host();
  await host.start(
    bytes,
    proxy((job: number, value: unknown) => listeners.get(job)?.(value)),
  );
  return { host, worker };
}

/** One element's line to the engine. All elements share one worker, which ends with the last of them. */
export class Engine {
  readonly #id = ++lastId;
  readonly #connection: Promise<Connection>;
  readonly #closing = new AbortController();

  constructor() {
    users++;
    shared ??= connect();
    this.#connection = shared;
  }

  async run<Name extends JobName>(
    name: Name,
    input: JobInput<Name>,
    { signal, onReport }: RunControl = {},
  ): Promise<JobOutput<Name>> {
    const { host } = await this.#connection;
    const signals = [this.#closing.signal, signal];
    if (signals.some((each) => each?.aborted)) throw new SvmError("cancelled", "The job was cancelled.");
    const job = ++lastId;
    const cancel = () => host.cancel(job);
    for (const each of signals) each?.addEventListener("abort", cancel);
    listeners.set(job, onReport);
    try {
      return (await host.run(this.#id, job, name, input)) as JobOutput<Name>;
    } finally {
      listeners.delete(job);
      for (const each of signals) each?.removeEventListener("abort", cancel);
    }
  }

  async close(): Promise<void> {
    this.#closing.abort();
    const last = --users === 0;
    if (last) shared = undefined;
    const { host, worker } = await this.#connection;
    if (last) worker?.terminate();
    else await host.close(this.#id);
  }
}
