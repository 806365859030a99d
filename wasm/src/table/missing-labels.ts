// NA is a missing value in R, and also North America, Namibia and sodium.
import { isFailedFormula, isMissing, isNumber } from "./cells.ts";
import { quote } from "./errors.ts";
import type { Delimiter, TableChoice } from "./types.ts";

const QUOTED_MISSING = /"(?:NA|<NA>|N\/A|n\/a|NaN|nan|NULL|null|\?)"/;

export const spellsMissing = (cell: string) => cell !== "" && isMissing(cell) && !isFailedFormula(cell);

/**
 * Whether "NA" is a label because it is in quotes, as R and the playground write one. That holds where quotes
 * mark text: all that stands outside them is numbers, or nothing.
 */
export function quotesItsLabels(text: string, delimiter: Delimiter): boolean {
  if (!QUOTED_MISSING.test(text)) return false;
  const bare = text.replace(/"[^"]*"/g, "").match(new RegExp(`[^${delimiter}\\s]+`, "g"));
  return bare?.every(isNumber) ?? false;
}

/** Among codes of two letters NA may be one of them, which only the user can tell. */
export function doubtAboutNA(name: string, cells: readonly string[]): TableChoice | undefined {
  const areCodes = cells.includes("NA") && cells.every((cell) => /^(?:[A-Z]{2})?$/.test(cell));
  return areCodes ? { label: `NA is a label in ${quote(name)}`, options: { literal: [name] } } : undefined;
}
