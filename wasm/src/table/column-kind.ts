import { isInfinite, isMissing, isMissingNumber, isNumber, toNumber } from "./cells.ts";
import { quote, TableError } from "./errors.ts";
import type { Column } from "./names.ts";
import type { Line, TableChoice } from "./types.ts";

/** A number would lose its leading zeros, or digits past the sixteenth. */
const isCode = (cell: string) =>
  /^0\d+$/.test(cell) || (cell.length > 15 && /^\d+$/.test(cell) && !Number.isSafeInteger(Number(cell)));
const WITH_UNIT = /^[-+−(]?\p{Sc}? ?[-+−]?\d[\d.,]{0,30}\s?(?:[-%‰)]|\p{Sc}|°?\p{L}{0,3})$/u;
/** More distinct words than this among numbers are no slips: the column holds codes, such as ticket numbers. */
const FEW = 10;

/** The fault at the first row that has `cell` in this column. */
export function notANumber(
  { name, cells }: Column,
  rows: readonly Line[],
  cell: string,
  cause: string,
  others: TableChoice[] = [],
): TableError {
  const problem = `${quote(cell)} in the column ${quote(name)} ${cause}.`;
  const advice = "Correct it, write NA if it is missing, or read the column as text, with the text option.";
  const choice = { label: `Read ${quote(name)} as text`, options: { text: [name] } };
  return new TableError(rows[cells.indexOf(cell)].number, `${problem} ${advice}`, [...others, choice]);
}

/** Grades such as 1, 2, 3+: a few whole numbers and words, each of which is used again. */
function areLevels(cells: readonly string[]): boolean {
  const times = new Map<string, number>();
  for (const cell of cells) if (!isMissing(cell)) times.set(cell, (times.get(cell) ?? 0) + 1);
  return (
    times.size <= FEW && [...times].every(([cell, n]) => (isNumber(cell) ? /^[-+]?\d+$/.test(cell) : n > 1))
  );
}

/** A cell that would not survive as a number: "01", or "1e3" where "10e2" is another label. */
function findCode(numbers: readonly string[]): string | undefined {
  const code = numbers.find(isCode);
  const exponent = numbers.find((cell) => /^\d+e\d/i.test(cell));
  if (code || !exponent) return code;
  return new Set(numbers.map((cell) => toNumber(cell, "."))).size < new Set(numbers).size
    ? exponent
    : undefined;
}

/** A few words among many numbers are an error: as text, the column would turn into hundreds of indicators. */
export function holdsNumbers(column: Column, rows: readonly Line[], notes: string[]): boolean {
  const { cells } = column;
  const numbers: string[] = [];
  const words: string[] = [];
  for (const cell of cells) {
    if (isNumber(cell)) numbers.push(cell);
    else if (!isMissingNumber(cell)) words.push(cell);
  }
  const asText = (cause: string) => {
    notes.push(`The column ${quote(column.name)} is read as text, because of ${cause}.`);
    return false;
  };
  const fractions = numbers.some((cell) => /[.,]/.test(cell));
  const code = !fractions && findCode(numbers);
  if (code) return asText(`codes such as ${quote(code)}`);
  if (!words.length) return numbers.length > 0 || cells.every(isMissing);

  const word = words[0];
  const units = words.every((cell) => WITH_UNIT.test(cell) && /[^\d.,]/.test(cell));
  if (!numbers.length) return units && asText(`units or signs, as in ${quote(word)}`);
  const areCodes = !fractions && !units && new Set(words).size > FEW;
  const mostlyWords = numbers.length < words.length && !(fractions && units);
  if (mostlyWords || areCodes || areLevels(cells))
    return asText(`cells such as ${quote(word)} among its numbers`);
  throw notANumber(column, rows, word, isInfinite(word) ? "is not finite" : "is not a number");
}
