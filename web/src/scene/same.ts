/** Whether two plain values are equal. A key whose value is `undefined` counts as absent. */
export function same(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  if (Array.isArray(a) || Array.isArray(b)) {
    const [first, second] = [a as unknown[], b as unknown[]];
    return first.length === second.length && first.every((item, at) => same(item, second[at]));
  }
  const [first, second] = [a as Record<string, unknown>, b as Record<string, unknown>];
  return Object.keys({ ...a, ...b }).every((key) => same(first[key], second[key]));
}
