import type { Row } from "../scene/scene.ts";

/** Rows as a list of runs: a stretch of some earlier rows, or one row of its own. */
export type Patch = ({ from: number; to: number } | Row)[];

/** An edit keeps the very rows that it leaves alone, so `places` finds them by identity. */
export function patchOf(places: ReadonlyMap<Row, number>, rows: readonly Row[]): Patch {
  const patch: Patch = [];
  let run: { from: number; to: number } | undefined;
  for (const row of rows) {
    const place = places.get(row);
    if (run && place === run.to) run.to++;
    else {
      run = place === undefined ? undefined : { from: place, to: place + 1 };
      patch.push(run ?? row);
    }
  }
  return patch;
}

export function patched(base: readonly Row[], patch: Patch): Row[] {
  return patch.flatMap((part) => ("from" in part ? base.slice(part.from, part.to) : [part]));
}

/** Whether rows, or a patch, would take more than about `most` characters as JSON. */
export function outweighs(parts: Patch | readonly Row[], most: number): boolean {
  const NUMBER = 20;
  let weight = 0;
  return parts.some((part) => {
    if ("from" in part) weight += 2 * NUMBER;
    else for (const cell of part) weight += typeof cell === "string" ? cell.length + 3 : NUMBER;
    return weight > most;
  });
}
