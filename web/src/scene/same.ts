/** Whether two plain values are equal. A key whose value is `undefined` counts as absent. */
export function same(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  if (Array.isArray(a) || Array.isArray(b)) {
    const [first, second] = [a as unknown[], b as unknown[]];
    if (first.length !== second.length) return false;
    // Two tables in a drag share all their rows but one, and a call for each row would be most of the time.
    for (let at = 0; at < first.length; at++)
      if (first[at] !== second[at] && !same(first[at], second[at])) return false;
    return true;
  }
  const [first, second] = [a as Record<string, unknown>, b as Record<string, unknown>];
  return Object.keys({ ...a, ...b }).every((key) => same(first[key], second[key]));
}
