import { proxy, type Remote, wrap } from "comlink";
import { engineBytes } from "../../../wasm/src/binary.ts";
import "./errors.ts";
import type { Host } from "./host.ts";
import serve from "./worker.ts";

/** A worker that the browser kills sends no event. It counts as dead after this many seconds without an answer. */
const SILENCE = 30;

interface Thread {
  host: Remote<Host>;
  end(): void;
}

/** From file:// and in a sandboxed frame, only a classic worker from a blob starts. */
async function inWorker(crashed: (reason: Error) => void): Promise<Thread> {
  const script = `"use strict";(${serve})(self);postMessage("ready")`;
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  // A policy that forbids workers makes the constructor throw in some browsers, and fires `error` in others.
  const worker = await new Promise<Worker>((resolve, reject) => {
    const starting = new Worker(url);
    starting.onmessage = () => resolve(starting);
    starting.onerror = reject;
  }).finally(() => URL.revokeObjectURL(url));
  worker.onmessage = null;
  worker.onerror = (event) => {
    event.preventDefault();
    crashed(new Error(event.message));
  };
  return { host: wrap<Host>(worker), end: () => worker.terminate() };
}

function onMainThread(): Thread {
  const { port1, port2 } = new MessageChannel();
  serve(port1);
  return { host: wrap<Host>(port2), end: () => port1.close() };
}

/** After a trap or a failed allocation, the engine's memory cannot be trusted. */
const isFatal = ({ name }: Error) => ["RuntimeError", "RangeError", "InternalError"].includes(name);

/** One running engine. If it dies, every call in flight fails, and `lost` is told why. */
export class Connection {
  readonly #thread: Promise<Thread>;
  readonly #waiting = new Set<(reason: Error) => void>();
  readonly #watchdog = setInterval(() => this.#checkPulse(), 1000);
  #lost?: (reason: Error) => void;
  #unanswered = 0;

  constructor(report: (job: number, value: unknown) => void, lost: (reason: Error) => void) {
    this.#lost = lost;
    const starting = inWorker((reason) => this.#die(reason)).catch(onMainThread);
    this.#thread = Promise.all([starting, engineBytes()]).then(async ([thread, bytes]) => {
      await thread.host.start(bytes, proxy(report));
      return thread;
    });
  }

  call<Result>(ask: (host: Remote<Host>) => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#waiting.add(reject);
      this.#thread
        .then(({ host }) => ask(host))
        .then(resolve, (error) => (isFatal(error) ? this.#die(error) : reject(error)))
        .finally(() => this.#waiting.delete(reject));
    });
  }

  async end(reason: Error): Promise<void> {
    this.#lost = undefined;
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
