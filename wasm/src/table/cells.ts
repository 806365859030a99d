import { unguard } from "./guard.ts";
import type { Decimal } from "./types.ts";

/** How programs write a missing value. */
export const MISSING_WORDS = ["NA", "<NA>", "N/A", "n/a", "NaN", "nan", "NULL", "null", "?"];
/** What a spreadsheet shows for a failed formula, in its own language: #DIV/0!, #WERT!, #¿NOMBRE?, #N/A, Err:502. */
const FAILED = /^(?:#[¡¿]?\p{Lu}[\p{Lu}/_.0]{1,20}[!?]|#\p{Lu}\/\p{Lu}|#NV|Err:5\d\d)$/u;
/** These mean "missing" among numbers, but "-" and "none" are also good labels. */
const MISSING_NUMBER = /^(?:[-–—.]|--|na|n\.a\.|nan|n\/a|none|null)$/i;
const INFINITE = /^[-+−]?(?:inf|infinity|∞)$/i;
/** What the Swiss, the French and the SI put between thousands. */
const GAPS = " \u00a0\u2009\u202f'’";
/** A per cent sign or a currency, with the space that may part it from its number. */
const UNIT = /\s{0,20}([%％]|[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CHF|JPY|CNY|kr\.?|zł|Kč|元|円)\s{0,20}/u;
const UNIT_INSIDE = new RegExp(`\\d${UNIT.source}\\d`, "u");

/** The patterns of numbers with a decimal mark. The `other` mark sets off thousands, or India's lakhs. */
function notation(decimal: Decimal, other: Decimal) {
  const fraction = `[${decimal}]\\d*`;
  const thousands = `[1-9]\\d{0,2}(?:[${other}${GAPS}]\\d{3}){1,6}`;
  const lakhs = `[1-9]\\d?(?:,\\d\\d){1,6},\\d{3}`;
  return {
    plain: new RegExp(`^[-+−–]?(?:\\d+(?:${fraction})?|[${decimal}]\\d+)(?:[eE][-+−]?\\d+)?$`),
    grouped: new RegExp(`^[-+−–]?(?:${thousands}${decimal === "." ? `|${lakhs}` : ""})(?:${fraction})?$`),
    separators: new RegExp(`[${other}${GAPS}]`, "g"),
  };
}

const NOTATIONS = { ".": notation(".", ","), ",": notation(",", ".") };

function bareNumber(cell: string, decimal: Decimal): number {
  const { plain, grouped, separators } = NOTATIONS[decimal];
  const isPlain = plain.test(cell);
  if (!isPlain && !grouped.test(cell)) return Number.NaN;
  const bare = isPlain ? cell : cell.replace(separators, "");
  const digits = decimal === "," ? bare.replace(",", ".") : bare;
  return Number(digits) || Number(digits.replace(/[−–]/g, "-"));
}

/** A finite number as programs write it, or else NaN. */
export function plainNumber(cell: string): number {
  const value = NOTATIONS["."].plain.test(cell) ? bareNumber(cell, ".") : Number.NaN;
  return Number.isFinite(value) ? value : Number.NaN;
}

/** The "%" or the currency of a number, if it has one. Most cells are plain digits, and skip the search. */
export const unitOf = (cell: string) =>
  /^[-\d.,]*$/.test(cell) ? undefined : UNIT.exec(cell)?.[1].replace("％", "%");

/** NaN for what is not a number in that notation. Unlike `Number`, it refuses "", "0x1f" and "Infinity". */
export function toNumber(cell: string, decimal: Decimal): number {
  const bare = bareNumber(cell, decimal);
  const unit = Number.isNaN(bare) && unitOf(cell);
  if (!unit || UNIT_INSIDE.test(cell)) return bare;
  // Excel's accounting format puts a loss in brackets, and writes zero as a dash.
  const amount = cell.replace(UNIT, "").replace(/^\((.*)\)$/, "-$1");
  const value = amount === "-" && unit !== "%" ? 0 : bareNumber(amount, decimal);
  if (unit !== "%" || !Number.isFinite(value)) return value;
  // Moving the point gives the same float as 0.011 does for 1.1%. Dividing by 100 does not.
  const [digits, exponent] = value.toExponential().split("e");
  return Number(`${digits}e${Number(exponent) - 2}`);
}

/** With either decimal mark. */
export const isNumber = (cell: string) =>
  NOTATIONS["."].plain.test(cell) ||
  NOTATIONS[","].plain.test(cell) ||
  (/[-\d]/.test(cell) && !(Number.isNaN(toNumber(cell, ".")) && Number.isNaN(toNumber(cell, ","))));

export const isFailedFormula = (cell: string) => FAILED.test(cell);
export const spellsMissing = (cell: string) => MISSING_WORDS.includes(cell);
export const isMissing = (cell: string) => !cell || spellsMissing(cell) || isFailedFormula(cell);
export const isMissingNumber = (cell: string) => isMissing(cell) || MISSING_NUMBER.test(cell);
export const isInfinite = (cell: string) => INFINITE.test(cell);

/** What cannot stand in a column of numbers. */
export const isWord = (cell: string) => !isNumber(cell) && !isMissingNumber(cell) && !isInfinite(cell);

/** Accents are composed, so that labels which look the same are the same. */
export const toText = (cell: string) => unguard(cell).normalize();
