import { SvmError } from "../../../wasm/src/error.ts";
import { Connection, type Serve } from "./connection.ts";
import type { JobInput, JobName, JobOutput } from "./jobs.ts";
import { POOL_SIZE, Pool } from "./pool.ts";
import { Standby } from "./standby.ts";

export interface RunControl {
  signal?: AbortSignal;
  onReport?: (value: unknown) => void;
}

export interface SpreadControl<Output> {
  signal?: AbortSignal;
  onResult?: (output: Output, index: number) => void;
}

const listeners = new Map<number, RunControl["onReport"]>();
/** For each open engine, what to call if the main worker is lost. */
const users = new Map<Engine, (reason: Error) => void>();
let shared: Connection | undefined;
let pool: Pool | undefined;
let standby: Standby | undefined;
let lastId = 0;
let gestures = 0;

const cancelled = () => new SvmError("cancelled", "The job was cancelled.");
const report = (job: number, value: unknown) => listeners.get(job)?.(value);

function mainConnection(serve: Serve): Connection {
  shared ??= new Connection(serve, report, (reason) => {
    shared = undefined;
    for (const lost of users.values()) lost(reason);
  });
  return shared;
}

/** A gesture needs a core for the page and one for the plot's worker, even between its jobs. */
function helpers(serve: Serve): Pool {
  pool ??= new Pool(
    (lost) => new Connection(serve, report, lost, shared),
    () => (gestures ? 2 : Number(Boolean(shared?.busy))),
  );
  return pool;
}

/** One element's line to the engine. All elements share the same workers, which end with the last of them. */
export class Engine {
  readonly #id = ++lastId;
  readonly #serve: Serve;
  readonly #closing = new AbortController();

  /** `lost` is called if the main worker dies. The next job then starts a new one, which remembers no model. */
  constructor(serve: Serve, lost: (reason: Error) => void) {
    this.#serve = serve;
    users.set(this, lost);
    mainConnection(serve);
  }

  /** Runs a job on the main worker, which holds this element's model. A drag may have to wait for it. */
  async run<Name extends JobName>(
    name: Name,
    input: JobInput<Name>,
    control: RunControl = {},
  ): Promise<JobOutput<Name>> {
    this.#refuseIfAborted(control.signal);
    try {
      return await this.#runOn(mainConnection(this.#serve), this.#id, name, input, control);
    } finally {
      pool?.dispatch();
    }
  }

  /**
   * Runs a job on another core, where no drag waits for it. Its session is new and holds no model, so the input must
   * say everything. Where a host forbids workers, it takes turns with the other jobs on the main thread.
   */
  async aside<Name extends JobName>(
    name: Name,
    input: JobInput<Name>,
    control: RunControl = {},
  ): Promise<JobOutput<Name>> {
    const alone = async (line: Connection): Promise<JobOutput<Name>> => {
      const session = ++lastId;
      try {
        return await this.#runOn(line, session, name, input, control);
      } finally {
        line.forget(session);
      }
    };
    this.#refuseIfAborted(control.signal);
    const main = mainConnection(this.#serve);
    if (!(await main.threaded)) return alone(main);
    this.#refuseIfAborted(control.signal);
    return helpers(this.#serve).borrow(alone);
  }

  /** Runs a job `aside` for each input, in order and on all cores. The first failure stops the rest. */
  async spread<Name extends JobName>(
    name: Name,
    inputs: readonly JobInput<Name>[],
    { signal, onResult }: SpreadControl<JobOutput<Name>> = {},
  ): Promise<JobOutput<Name>[]> {
    this.#refuseIfAborted(signal);
    const batch = new AbortController();
    signal?.addEventListener("abort", () => batch.abort(), { signal: batch.signal });
    const outputs: JobOutput<Name>[] = [];
    let next = 0;
    // A lane asks for a helper anew for each input, so that a long batch does not keep others waiting.
    const lane = async () => {
      for (let index = next++; index < inputs.length; index = next++) {
        outputs[index] = await this.aside(name, inputs[index], { signal: batch.signal });
        this.#refuseIfAborted(batch.signal);
        onResult?.(outputs[index], index);
      }
    };
    await Promise.all(Array.from({ length: POOL_SIZE }, lane)).finally(() => batch.abort());
    return outputs;
  }

  /** Starts the helpers, for work that will probably be asked for soon. */
  async prepareHelpers(): Promise<void> {
    if ((await shared?.threaded) && !this.#closing.signal.aborted) helpers(this.#serve).fill();
  }

  /** Keeps the helpers out of a gesture's way, until the function returned is called. */
  makeRoom(): () => void {
    gestures++;
    return () => {
      gestures--;
      pool?.dispatch();
    };
  }

  /** Gets ready for `atOnce`. */
  standBy(): void {
    standby ??= new Standby(this.#serve, mainConnection(this.#serve));
  }

  /** Trains and paints on the main thread, before it returns. It gives nothing if it is not ready, or takes long. */
  atOnce(input: JobInput<"atOnce">): JobOutput<"atOnce"> {
    return standby?.atOnce(input);
  }

  close(): void {
    this.#closing.abort();
    users.delete(this);
    if (users.size) shared?.forget(this.#id);
    else {
      for (const workers of [shared, pool]) workers?.end(cancelled());
      shared = pool = standby = undefined;
    }
  }

  #refuseIfAborted(signal?: AbortSignal): void {
    if (signal?.aborted || this.#closing.signal.aborted) throw cancelled();
  }

  async #runOn<Name extends JobName>(
    line: Connection,
    session: number,
    name: Name,
    input: JobInput<Name>,
    { signal, onReport }: RunControl,
  ): Promise<JobOutput<Name>> {
    this.#refuseIfAborted(signal);
    const signals = [this.#closing.signal, signal];
    const job = ++lastId;
    const cancel = () => line.call((host) => host.cancel(job)).catch(() => {});
    for (const each of signals) each?.addEventListener("abort", cancel);
    listeners.set(job, onReport);
    try {
      return (await line.call<unknown>((host) => host.run(session, job, name, input))) as JobOutput<Name>;
    } finally {
      listeners.delete(job);
      for (const each of signals) each?.removeEventListener("abort", cancel);
    }
  }
}
