import { onTestFinished, vi } from "vitest";

/** Until the test ends, time passes only by being read, so that no result depends on the machine's speed. */
export function tickingClock(millisecondsPerReading: number) {
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += millisecondsPerReading));
  onTestFinished(() => clock.mockRestore());
  return clock;
}
