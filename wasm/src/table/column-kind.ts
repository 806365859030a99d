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

export function notANumber(
  { name, index }: Column,
  row: Line,
  cause: string,
  others: TableChoice[] = [],
): TableError {
  const problem = `${quote(row.cells[index])} in the column ${quote(name)} ${cause}.`;
  const advice = "Correct it, write NA if it is missing, or read the column as text, with the text option.";
  const choice = { label: `Read ${quote(name)} as text`, options: { text: [name] } };
  return new TableError(row.number, `${problem} ${advice}`, [...others, choice]);
}

/** Grades such as 1, 2, 3+: a few whole numbers and words, each of which is used again. */
function areLevels(cells: readonly string[]): boolean {
  const times = new Map<string, number>();
  for (const cell of cells) if (!isMissing(cell)) times.set(cell, (times.get(cell) ?? 0) + 1);
  return (
    times.size <= FEW && [...times].every(([cell, n]) => (isNumber(cell) ? /^[-+]?\d+$/.test(cell) : n > 1))
  );
}

/** As numbers, the labels "1e3" and "10e2" would become one class. */
function spellsANumberTwice(cells: readonly string[]): boolean {
  const spellings = [...new Set(cells)].filter(isNumber);
  return new Set(spellings.map((cell) => toNumber(cell, "."))).size < spellings.length;
}

/** A few words among many numbers are an error: as text, the column would turn into hundreds of indicators. */
export function holdsNumbers(column: Column, rows: readonly Line[], notes: string[]): boolean {
  const words: string[] = [];
  let numbers = 0;
  let fractions = false;
  let code: string | undefined;
  let exponent: string | undefined;
  let blank = true;
  for (const row of rows) {
    const cell = row.cells[column.index];
    if (isNumber(cell)) {
      numbers++;
      fractions ||= /[.,]/.test(cell);
      if (!fractions && !code && isCode(cell)) code = cell;
      if (!fractions && !exponent && /^\d+e\d/i.test(cell)) exponent = cell;
    } else if (!isMissingNumber(cell)) words.push(cell);
    else blank &&= isMissing(cell);
  }
  const asText = (cause: string) => {
    notes.push(`The column ${quote(column.name)} is read as text, because of ${cause}.`);
    return false;
  };
  if (code && !fractions) return asText(`codes such as ${quote(code)}`);
  if (exponent && !fractions && spellsANumberTwice(rows.map((row) => row.cells[column.index]))) {
    return asText(`codes such as ${quote(exponent)}`);
  }
  if (words.length === 0) return numbers > 0 || blank;
  const units = words.every((word) => WITH_UNIT.test(word) && /[^\d.,]/.test(word));
  if (numbers === 0) return units && asText(`units or signs, as in ${quote(words[0])}`);

  const cells = rows.map((row) => row.cells[column.index]);
  const areCodes = !fractions && !units && new Set(words).size > FEW;
  const mostlyWords = numbers < words.length && !(fractions && units);
  if (mostlyWords || areCodes || areLevels(cells))
    return asText(`cells such as ${quote(words[0])} among its numbers`);
  throw notANumber(
    column,
    rows[cells.indexOf(words[0])],
    isInfinite(words[0]) ? "is not finite" : "is not a number",
  );
}
