import { SvmError } from "../../../wasm/src/error.ts";
import { Connection, type Serve } from "./connection.ts";
import type { JobInput, JobName, JobOutput } from "./jobs.ts";

export interface RunControl {
  signal?: AbortSignal;
  onReport?: (value: unknown) => void;
}

const listeners = new Map<number, RunControl["onReport"]>();
/** For each open engine, what to call if the worker is lost. */
const users = new Map<Engine, (reason: Error) => void>();
let shared: Connection | undefined;
let lastId = 0;

const cancelled = () => new SvmError("cancelled", "The job was cancelled.");

function connection(serve: Serve): Connection {
  shared ??= new Connection(
    serve,
    (job, value) => listeners.get(job)?.(value),
    (reason) => {
      shared = undefined;
      for (const lost of users.values()) lost(reason);
    },
  );
  return shared;
}

/** One element's line to the engine. All elements share one worker, which ends with the last of them. */
export class Engine {
  readonly #id = ++lastId;
  readonly #serve: Serve;
  readonly #closing = new AbortController();

  /** `lost` is called if the worker dies. The next job then starts a new one, which remembers no model. */
  constructor(serve: Serve, lost: (reason: Error) => void) {
    this.#serve = serve;
    users.set(this, lost);
    connection(serve);
  }

  async run<Name extends JobName>(
    name: Name,
    input: JobInput<Name>,
    { signal, onReport }: RunControl = {},
  ): Promise<JobOutput<Name>> {
    const signals = [this.#closing.signal, signal];
    if (signals.some((each) => each?.aborted)) throw cancelled();
    const line = connection(this.#serve);
    const job = ++lastId;
    const cancel = () => line.call((host) => host.cancel(job)).catch(() => {});
    for (const each of signals) each?.addEventListener("abort", cancel);
    listeners.set(job, onReport);
    try {
      return (await line.call<unknown>((host) => host.run(this.#id, job, name, input))) as JobOutput<Name>;
    } finally {
      listeners.delete(job);
      for (const each of signals) each?.removeEventListener("abort", cancel);
    }
  }

  close(): void {
    this.#closing.abort();
    users.delete(this);
    if (users.size) shared?.call((host) => host.close(this.#id)).catch(() => {});
    else {
      shared?.end(cancelled());
      shared = undefined;
    }
  }
}
