import { unguard } from "./guard.ts";
import type { Decimal } from "./types.ts";

const MISSING = /^(?:|NA|<NA>|#?N\/A|n\/a|NaN|nan|NULL|null|\?)$/;
/** These mean "missing" among numbers, but "-" and "none" are also good labels. */
const MISSING_NUMBER = /^(?:[-–—.]|--|na|n\.a\.|nan|n\/a|none|null)$/i;
const INFINITE = /^[-+−]?(?:inf|infinity|∞)$/i;
/** What the Swiss, the French and the SI put between thousands. */
const GAPS = " \u00a0\u2009\u202f'’";

function notation(decimal: Decimal, comma: Decimal) {
  const fraction = `[${decimal}]\\d*`;
  const thousands = `[1-9]\\d{0,2}(?:[${comma}${GAPS}]\\d{3}){1,6}`;
  const lakhs = `[1-9]\\d?(?:,\\d\\d){1,6},\\d{3}`;
  return {
    plain: new RegExp(`^[-+−–]?(?:\\d+(?:${fraction})?|[${decimal}]\\d+)(?:[eE][-+−]?\\d+)?$`),
    grouped: new RegExp(`^[-+−–]?(?:${thousands}${decimal === "." ? `|${lakhs}` : ""})(?:${fraction})?$`),
    separators: new RegExp(`[${comma}${GAPS}]`, "g"),
  };
}

const NOTATIONS = { ".": notation(".", ","), ",": notation(",", ".") };

/** NaN for what is not a number in that notation. Unlike `Number`, it refuses "", "0x1f" and "Infinity". */
export function toNumber(cell: string, decimal: Decimal): number {
  const { plain, grouped, separators } = NOTATIONS[decimal];
  const isPlain = plain.test(cell);
  if (!isPlain && !grouped.test(cell)) return Number.NaN;
  const bare = isPlain ? cell : cell.replace(separators, "");
  const digits = decimal === "," ? bare.replace(",", ".") : bare;
  const value = Number(digits);
  return Number.isNaN(value) ? Number(digits.replace(/[−–]/g, "-")) : value;
}

/** With either decimal mark. */
export const isNumber = (cell: string) =>
  NOTATIONS["."].plain.test(cell) ||
  NOTATIONS[","].plain.test(cell) ||
  NOTATIONS["."].grouped.test(cell) ||
  NOTATIONS[","].grouped.test(cell);

export const isMissing = (cell: string) => MISSING.test(cell);
export const isMissingNumber = (cell: string) => isMissing(cell) || MISSING_NUMBER.test(cell);
export const isInfinite = (cell: string) => INFINITE.test(cell);

/** What cannot stand in a column of numbers. */
export const isWord = (cell: string) => !isNumber(cell) && !isMissingNumber(cell) && !isInfinite(cell);

/** Accents are composed, so that labels which look the same are the same. */
export const toText = (cell: string) => unguard(cell).normalize();
