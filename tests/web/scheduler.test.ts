import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { SvmError } from "../../wasm/src/error.ts";
import { Scheduler } from "../../web/src/state/scheduler.ts";

beforeEach(() => vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] }));
afterEach(() => vi.useRealTimers());

/** A scheduler whose jobs last as long as they are told to, and a list of how they finished. */
function bench() {
  const scheduler = new Scheduler();
  const finished = [];
  const job = (name, duration) => () => ({
    run: (signal) =>
      new Promise((resolve, reject) => {
        setTimeout(resolve, duration, name);
        signal.addEventListener("abort", () => reject(new SvmError("cancelled", "")));
      }),
    finish: ({ value, failure }) => finished.push(value ?? failure.code),
  });
  return { scheduler, finished, job };
}

test("the newest request wins", async () => {
  const { scheduler, finished, job } = bench();
  for (const name of "abc") scheduler.ask(job(name, 50));
  await vi.runAllTimersAsync();
  expect(finished).toEqual(["c"]);
});

test("with patience a short job finishes first, and a long one does not", async () => {
  const { scheduler, finished, job } = bench();
  scheduler.ask(job("short", 50));
  scheduler.ask(job("long", 5000), 100);
  await vi.advanceTimersByTimeAsync(60);
  scheduler.ask(job("last", 10), 100);
  await vi.advanceTimersByTimeAsync(200);
  expect(finished).toEqual(["short", "last"]);
});

test("a slow job shows its progress, and can be cancelled", async () => {
  const { scheduler, finished, job } = bench();
  scheduler.ask(job("slow", 5000));
  await vi.advanceTimersByTimeAsync(100);
  expect(scheduler.progress.value).toBeUndefined();
  await vi.advanceTimersByTimeAsync(100);
  expect(scheduler.progress.value).toBe(0);
  scheduler.cancel();
  await vi.advanceTimersByTimeAsync(0);
  expect([finished, scheduler.progress.value]).toEqual([["cancelled"], undefined]);
});
