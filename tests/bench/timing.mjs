/**
 * Every side repeats its work for `least` ms, and up to `runs` times while that takes under `most` ms.
 * The fastest run counts, which leaves out warming up.
 */
export const policy = { least: 150, runs: 3, most: 700 };

function processorTime() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/**
 * The clock also counts other programs, and processor time also counts V8's compiler threads, so the smaller
 * of the two is the closer to this thread's own time.
 */
export function timeOnce(work) {
  const processor = processorTime();
  const clock = performance.now();
  const value = work();
  return { ms: Math.min(performance.now() - clock, processorTime() - processor), value };
}

export function time(work) {
  let [fastest, spent] = [Infinity, 0];
  let value;
  for (let runs = 0; spent < policy.least || (runs < policy.runs && spent < policy.most); runs++) {
    const run = timeOnce(work);
    value = run.value;
    spent += run.ms;
    fastest = Math.min(fastest, run.ms);
  }
  return { ms: fastest, value };
}
