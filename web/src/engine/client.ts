import { proxy, type Remote, wrap } from "comlink";
import { engineBytes } from "../../../wasm/src/binary.ts";
import { SvmError } from "../../../wasm/src/error.ts";
import "./errors.ts";
import type { Host } from "./host.ts";
import type { JobInput, JobName, JobOutput } from "./jobs.ts";
import serve from "./worker.ts";

export interface RunControl {
  signal?: AbortSignal;
  onReport?: (value: unknown) => void;
}

interface Connection {
  host: Remote<Host>;
  end(): void;
}

const listeners = new Map<number, RunControl["onReport"]>();
let shared: Promise<Connection> | undefined;
let users = 0;
let lastId = 0;

/** From file:// and in a sandboxed frame, only a classic worker from a blob starts. */
function inWorker(): Promise<Connection> {
  const script = `"use strict";(${serve})(self);postMessage("ready")`;
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  // A policy that forbids workers makes the constructor throw in some browsers, and fires `error` in others.
  return new Promise<Connection>((resolve, reject) => {
    const worker = new Worker(url);
    const ready = () => resolve({ host: wrap<Host>(worker), end: () => worker.terminate() });
    worker.addEventListener("message", ready, { once: true });
    worker.addEventListener("error", reject, { once: true });
  }).finally(() => URL.revokeObjectURL(url));
}

function onMainThread(): Connection {
  const { port1, port2 } = new MessageChannel();
  serve(port1);
  return { host: wrap<Host>(port2), end: () => port1.close() };
}

async function connect(): Promise<Connection> {
  const [{ host, end }, bytes] = await Promise.all([inWorker().catch(onMainThread), engineBytes()]);
  await host.start(
    bytes,
    proxy((job: number, value: unknown) => listeners.get(job)?.(value)),
  );
  return { host, end };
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
    const { host, end } = await this.#connection;
    if (last) end();
    else await host.close(this.#id);
  }
}
