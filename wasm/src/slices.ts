import { SvmError } from "./error.ts";
import type { Call } from "./options.ts";
import type { Control } from "./types.ts";

/** Work in the core that can be resumed. */
export interface Job<Result> {
  /** Does about `work` nanoseconds' worth, and says whether it has finished. */
  step(work: number): boolean;
  progress(): number;
  result(): Result;
  free(): void;
}

const stepWork = 1e6;
const sliceMilliseconds = 8;

export function run<Result>(job: Job<Result>): Result {
  try {
    while (!job.step(Number.POSITIVE_INFINITY));
    return job.result();
  } finally {
    job.free();
  }
}

/** Lets other tasks in. Browsers hold back nested timers by 4 ms, and far longer in a hidden tab. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

export async function runInSlices<Result>(start: () => Job<Result>, control: Control = {}): Promise<Result> {
  const { signal, onProgress } = control;
  const checkSignal = (): void => {
    if (signal?.aborted) throw new SvmError("cancelled", "The work was cancelled by its signal.");
  };
  checkSignal();
  let sliceStart = performance.now();
  const job = start();
  try {
    let fraction = 0;
    while (!job.step(stepWork)) {
      if (performance.now() - sliceStart < sliceMilliseconds) continue;
      fraction = Math.max(fraction, job.progress());
      onProgress?.({ fraction });
      await nextTask();
      checkSignal();
      sliceStart = performance.now();
    }
    checkSignal();
    onProgress?.({ fraction: 1 });
    return job.result();
  } finally {
    job.free();
  }
}

/** Copying more values than this takes long enough for the caller to want a turn. */
const copiedAtOnce = 1e6;

/**
 * Starts a job on a call that has been read since the time `since`. For a large one, the caller gets a turn before and
 * after the core takes its copy, and the time limit counts the reading too.
 */
export function startAfterReading<Result>(call: Call, since: number, start: () => Job<Result>): Job<Result> {
  if (call.x.values.length <= copiedAtOnce) return start();
  let job: Job<Result> | undefined;
  let turns = 0;
  return {
    step(work) {
      if (job) return job.step(work);
      if (turns++ === 0) return false;
      const { request } = call;
      if (request.timeLimit > 0)
        request.timeLimit = Math.max(0, request.timeLimit - (performance.now() - since));
      job = start();
      return false;
    },
    progress: () => job?.progress() ?? 0,
    result: () => (job as Job<Result>).result(),
    free: () => job?.free(),
  };
}

/** Frees a core object whose start fails. */
export function started<Handle extends { delete(): void }>(
  handle: Handle,
  start: (handle: Handle) => void,
): Handle {
  try {
    start(handle);
    return handle;
  } catch (error) {
    handle.delete();
    throw error;
  }
}
