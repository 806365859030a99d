import { type Endpoint, proxy, type Remote, wrap } from "comlink";
import binary from "../../../wasm/generated/binary.js";
import "./errors.ts";
import type { Host } from "./host.ts";

/** A worker that the browser kills sends no event. It counts as dead after this many seconds without an answer. */
const SILENCE = 30;

/** The worker's whole code, as one function that refers to nothing outside itself. */
export type Serve = (endpoint?: Endpoint) => Host;

interface Thread {
  host: Remote<Host>;
  end(): void;
}

/** Sends a new host its engine. Messages keep their order, so nothing need wait for the answer. */
type Start = (host: Remote<Host>) => void;

/** From file:// and in a sandboxed frame, only a classic worker from a blob starts. */
async function inWorker(serve: Serve, start: Start, crashed: (reason: Error) => void): Promise<Thread> {
  const script = `"use strict";(${serve})(self);postMessage("ready")`;
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  try {
    // A policy that forbids workers makes the constructor throw in some browsers, and fires `error` in others.
    const worker = new Worker(url);
    const ready = new Promise((onmessage, onerror) => Object.assign(worker, { onmessage, onerror }));
    const host = wrap<Host>(worker);
    // The engine is sent before the worker is ready, so that it compiles while the page is being laid out.
    start(host);
    await ready;
    worker.onmessage = null;
    worker.onerror = (event) => {
      event.preventDefault();
      crashed(Object.assign(new Error(event.message), { name: "WorkerError" }));
    };
    const end = () => {
      // Comlink holds the worker for a while yet, and the handler would keep the last element alive with it.
      worker.onerror = null;
      worker.terminate();
    };
    return { host, end };
  } finally {
    URL.revokeObjectURL(url);
  }
}

async function onMainThread(serve: Serve, start: Start): Promise<Thread> {
  const { port1, port2 } = new MessageChannel();
  serve(port1);
  const host = wrap<Host>(port2);
  start(host);
  return { host, end: () => port1.close() };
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
  #unanswered = 0;

  constructor(serve: Serve, report: (job: number, value: unknown) => void, lost: (reason: Error) => void) {
    this.#lost = lost;
    const start: Start = (host) => void host.start(binary, proxy(report));
    const worker = inWorker(serve, start, (reason) => this.#die(reason));
    this.#thread = worker.catch(() => onMainThread(serve, start));
    this.threaded = worker.then(Boolean, () => false);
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
