import { SvmError } from "../error.ts";
import { count } from "./errors.ts";

export const tableLimits = Object.freeze({
  bytes: 250_000_000,
  lines: 1_000_000,
  columns: 10_000,
  values: 12_000_000,
});

export function checkLimit(what: keyof typeof tableLimits, size: number): void {
  if (size <= tableLimits[what]) return;
  const limit = count(tableLimits[what], what.slice(0, -1));
  throw new SvmError(
    "too-large",
    `The table is past the limit of ${limit}. Save a part of it, and open that.`,
  );
}
