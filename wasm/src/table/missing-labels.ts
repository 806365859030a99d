// NA is a missing value in R, and also North America, Namibia and sodium.
import { isNumber, MISSING_WORDS } from "./cells.ts";
import { quote } from "./errors.ts";
import type { Column } from "./names.ts";
import type { Delimiter, TableChoice } from "./types.ts";

/**
 * Whether "NA" is a label because it is in quotes, as R and the playground write one. That holds where quotes
 * mark text: all that stands outside them is numbers, or nothing.
 */
export function quotesItsLabels(text: string, delimiter: Delimiter): boolean {
  if (!MISSING_WORDS.some((word) => text.includes(`"${word}"`))) return false;
  const bare = text.replace(/"[^"]*"/g, "").match(new RegExp(`[^${delimiter}\\s]+`, "g"));
  return bare?.every(isNumber) ?? false;
}

/** Among codes of two letters NA may be one of them, which only the user can tell. */
export function doubtAboutNA({ name, cells }: Column): TableChoice[] {
  const areCodes = cells.includes("NA") && cells.every((cell) => /^(?:[A-Z]{2})?$/.test(cell));
  return areCodes ? [{ label: `NA is a label in ${quote(name)}`, options: { literal: [name] } }] : [];
}
