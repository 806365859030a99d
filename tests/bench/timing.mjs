/**
 * Every side repeats its work for `least` ms, and up to `runs` times while that takes under `most` ms.
 * The fastest run counts, which leaves out warming up and the machine's other work.
 */
export const policy = { least: 300, runs: 3, most: 2000 };

export function time(work) {
  let [fastest, spent] = [Infinity, 0];
  let value;
  for (let runs = 0; spent < policy.least || (runs < policy.runs && spent < policy.most); runs++) {
    const start = performance.now();
    value = work();
    const elapsed = performance.now() - start;
    spent += elapsed;
    fastest = Math.min(fastest, elapsed);
  }
  return { ms: fastest, value };
}
