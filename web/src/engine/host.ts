import { createSvm, type Svm } from "../../../wasm/src/create.ts";
import { unpack } from "../../../wasm/src/unpack.ts";
import type { JobInput, JobName, JobOutput, Jobs } from "./jobs.ts";
import { rehearsal } from "./rehearsal.ts";
import type { JobControl, Session } from "./session.ts";
import { FORBIDDEN } from "./support.ts";

const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);

async function bytesFrom(binary: string | Uint8Array): Promise<Uint8Array> {
  try {
    // Emscripten's loader never settles where a policy forbids it to compile, so an empty module is tried first.
    new WebAssembly.Module(EMPTY_MODULE);
  } catch {
    throw new Error(FORBIDDEN);
  }
  return typeof binary === "string" ? unpack(binary) : binary;
}

/** Runs every element's jobs on one engine. Long jobs yield every few milliseconds, and so take turns. */
export class Host {
  readonly #jobs: Jobs;
  #bytes!: Promise<Uint8Array>;
  #svm!: Promise<Svm>;
  #started?: Svm;
  #report!: (job: number, value: unknown) => unknown;
  #sessions = new Map<number, Session>();
  #running = new Map<number, AbortController>();

  constructor(jobs: Jobs) {
    this.#jobs = jobs;
  }

  /** `binary` is the engine as the build packs it, or else unpacked. */
  start(binary: string | Uint8Array): void {
    this.#bytes = bytesFrom(binary);
    this.#svm = this.#bytes.then(createSvm);
    // Each job reports a failed start.
    this.#svm.then(
      (svm) => (this.#started = svm),
      () => {},
    );
  }

  /** A browser compiles each function when it is first called. An engine with no job yet gets that over with. */
  async rehearse(): Promise<void> {
    const svm = await this.#svm.catch(() => undefined);
    if (!svm || this.#running.size) return;
    const control = { signal: new AbortController().signal, report() {} };
    const { picture } = await this.#jobs.update({ svm }, rehearsal(), control);
    picture.tint?.image.close();
  }

  listen(report: (job: number, value: unknown) => void): void {
    this.#report = report;
  }

  async run(sessionId: number, jobId: number, name: JobName, input: unknown): Promise<unknown> {
    const controller = new AbortController();
    this.#running.set(jobId, controller);
    try {
      const svm = await this.#svm;
      const session = this.#sessions.get(sessionId) ?? { svm };
      this.#sessions.set(sessionId, session);
      const job = this.#jobs[name] as (session: Session, input: unknown, control: JobControl) => unknown;
      return await job(session, input, {
        signal: controller.signal,
        report: (value) => this.#report(jobId, value),
      });
    } finally {
      this.#running.delete(jobId);
    }
  }

  /** For a caller on the same thread. It gives nothing until the engine has started. */
  atOnce(input: JobInput<"atOnce">): JobOutput<"atOnce"> {
    return this.#started && this.#jobs.atOnce({ svm: this.#started }, input);
  }

  bytes(): Promise<Uint8Array> {
    return this.#bytes;
  }

  ping(): void {}

  cancel(jobId: number): void {
    this.#running.get(jobId)?.abort();
  }

  async close(sessionId: number): Promise<void> {
    await this.#svm;
    this.#sessions.delete(sessionId);
  }
}
