import { type Endpoint, proxy, type Remote, wrap } from "comlink";
import binary from "../../../wasm/generated/binary.js";
import "./errors.ts";
import type { Host } from "./host.ts";
import { type PageScript, spawn } from "./spawn.ts";

/** A worker that the browser kills sends no event. It counts as dead after this many seconds without an answer. */
const SILENCE = 30;

/** The worker's whole code, as one function that refers to nothing outside itself. */
export type Serve = (endpoint?: Endpoint) => Host;

interface Thread {
  host: Remote<Host>;
  end(): void;
}

const pageScript = document.currentScript as PageScript | null;

/** A worker that unpacks the engine for itself. The page may have started one already. */
function firstWorker(serve: Serve): Promise<Worker> {
  const early = pageScript?.worker;
  delete pageScript?.worker;
  return early ?? spawn(String(serve), binary);
}

function inWorker(worker: Worker, crashed: (reason: Error) => void): Thread {
  worker.onerror = (event) => {
    event.preventDefault();
    crashed(Object.assign(new Error(event.message), { name: "WorkerError" }));
  };
  const end = () => {
    // Comlink holds the worker for a while yet, and the handler would keep the last element alive with it.
    worker.onerror = null;
    worker.terminate();
  };
  return { host: wrap<Host>(worker), end };
}

function onMainThread(serve: Serve): Thread {
  const { port1, port2 } = new MessageChannel();
  serve(port1).start(binary);
  return { host: wrap<Host>(port2), end: () => port1.close() };
}

/** After a trap or a failed allocation, the engine's memory cannot be trusted. */
const isFatal = ({ name }: Error) => ["RuntimeError", "RangeError", "InternalError"].includes(name);

/** One running engine. If it dies, every call in flight fails, and `lost` is told why. */
export class Connection {
  /** False where the host forbids workers, and the engine is on the main thread. */
  readonly threaded: Promise<boolean>;
  readonly #thread: Promise<Thread>;
  readonly #waiting = new Set<(reason: Error) => void>();
  readonly #watchdog = setInterval(() => this.#checkPulse(), 1000);
  #lost?: (reason: Error) => void;
  #ended?: Error;
  #bytes?: Promise<Uint8Array>;
  #unanswered = 0;

  /** Given the connection to a running engine, it takes the bytes that were unpacked there, which is quicker. */
  constructor(
    serve: Serve,
    report: (job: number, value: unknown) => void,
    lost: (reason: Error) => void,
    running?: Connection,
  ) {
    this.#lost = lost;
    const worker = running ? spawn(String(serve)) : firstWorker(serve);
    const engine = running?.bytes().catch(() => binary);
    this.threaded = worker.then(Boolean, () => false);
    this.#thread = worker
      .then(
        async (started) => {
          const thread = inWorker(started, (reason) => this.#die(reason));
          // Messages keep their order, so nothing need wait for an answer.
          if (engine) thread.host.start(await engine);
          return thread;
        },
        () => onMainThread(serve),
      )
      .then((thread) => {
        thread.host.listen(proxy(report));
        return thread;
      });
  }

  /** The engine, unpacked. */
  bytes(): Promise<Uint8Array> {
    this.#bytes ??= this.call((host) => host.bytes());
    return this.#bytes;
  }

  call<Result>(ask: (host: Remote<Host>) => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#ended) return reject(this.#ended);
      this.#waiting.add(reject);
      this.#thread
        .then(({ host }) => ask(host))
        .then(
          (result) => {
            this.#waiting.delete(reject);
            resolve(result);
          },
          (error) => {
            if (isFatal(error)) this.#die(error);
            this.#waiting.delete(reject);
            reject(error);
          },
        );
    });
  }

  get busy(): boolean {
    return this.#waiting.size > 0;
  }

  /** Frees what the engine holds for a session. */
  forget(session: number): void {
    this.call((host) => host.close(session)).catch(() => {});
  }

  async end(reason: Error): Promise<void> {
    this.#lost = undefined;
    this.#ended = reason;
    clearInterval(this.#watchdog);
    for (const reject of this.#waiting) reject(reason);
    (await this.#thread).end();
  }

  #die(reason: Error): void {
    const lost = this.#lost;
    this.end(reason);
    lost?.(reason);
  }

  /** It counts ticks and not the clock, which runs on while a laptop sleeps. */
  async #checkPulse(): Promise<void> {
    if (!this.#waiting.size) return;
    if (++this.#unanswered > SILENCE) return this.#die(new Error("It no longer answers."));
    await (await this.#thread).host.ping();
    this.#unanswered = 0;
  }
}
