import type { Label } from "../types.ts";

/** The same for labels that differ only in case or spacing. */
export const spellingKey = (label: string) => label.toUpperCase().replace(/\s/g, "");

/** Groups of labels that differ only in case or spacing. Each starts with its commonest spelling. */
export function similarLabels(cells: Iterable<Label | null>): string[][] {
  const times = new Map<string, number>();
  for (const cell of cells) if (typeof cell === "string") times.set(cell, (times.get(cell) ?? 0) + 1);
  const groups = new Map<string, string[]>();
  for (const [label] of [...times].sort(([, a], [, b]) => b - a)) {
    const key = spellingKey(label);
    const group = groups.get(key);
    if (group) group.push(label);
    else groups.set(key, [label]);
  }
  return [...groups.values()].filter((group) => group.length > 1);
}
