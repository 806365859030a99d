import { isMissing, isNumber, isWord, unitOf } from "./cells.ts";
import { quote, TableError } from "./errors.ts";
import type { Line } from "./types.ts";

const SAMPLE = 200;
const CHOICES = [
  { label: "It holds the column names", options: { header: true } },
  { label: "It is a row of data", options: { header: false } },
];

export const filled = ({ cells }: Line) => cells.filter(Boolean).length;

/** Empty cells past the last column come from a trailing delimiter, and do no harm. */
export const fits = ({ cells }: Line, width: number) =>
  cells.length >= width && !cells.slice(width).some(Boolean);

/** One cell alone, which a spreadsheet pads with empty ones: a title or a footnote. */
export const isLone = (line: Line, width: number) => width > 1 && filled(line) === 1 && isWord(line.cells[0]);

/** A line under the header such as ", kg, g" or "-, (kg), (g)". */
export function isUnits(line: Line, header: Line): boolean {
  const { cells, number } = line;
  const bracketed = cells.every((cell) => /^(?:-|\(.*\)|\[.*\])?$/.test(cell));
  const sparse =
    filled(line) < filled(header) && cells.every((cell) => !cell || (isWord(cell) && cell.length < 9));
  return number === header.number + 1 && cells.length > 1 && (bracketed || sparse);
}

/** R's write.table leaves out the name above the row names. */
const isShortHeader = ({ cells }: Line, width: number) =>
  cells.length === width - 1 && cells.every((cell) => cell && !isNumber(cell));

function numericColumns(rows: readonly Line[], width: number): number[] {
  return Array.from({ length: width }, (_, column) => column).filter((column) => {
    const cells = rows.map((row) => row.cells[column]);
    const numbers = cells.filter(isNumber).length;
    return numbers > 0 && numbers >= cells.filter(isWord).length;
  });
}

/** Years, or the 0, 1, 2 that pandas gives to unnamed columns, above cells that never repeat them. */
function countsUp({ cells }: Line, below: readonly Line[]): boolean {
  const numbers = cells.filter(isNumber).map(Number);
  return (
    below.length >= 10 &&
    numbers.length > 1 &&
    numbers.every((value, at) => Number.isInteger(value) && value === numbers[0] + at) &&
    below.every((row) => row.cells.every((cell, column) => cell !== cells[column] || !cell))
  );
}

function unsure(line: Line): TableError {
  const problem = `${quote(line.cells.join(" "))} could be the column names or a row of data.`;
  return new TableError(line.number, `${problem} Say which, with the header option.`, CHOICES);
}

/**
 * Where the rows start in `lines`, and the header, if there is one. A header shows itself by words above
 * columns of numbers. In a table of nothing but text, the first full line is taken for it.
 */
export function findHeader(
  lines: readonly Line[],
  width: number,
  wanted?: boolean,
): { start: number; header?: Line } {
  const isFull = (line: Line) => fits(line, width) && !isLone(line, width);
  const top = lines.slice(0, SAMPLE);
  const full = top.filter(isFull);
  if (full.length === 0) return { start: 0 };
  const numeric = numericColumns(full.slice(full.length > 1 ? 1 : 0), width);
  // Above bare numbers, "25%" is the name of a quantile.
  const isName = (cell: string, column: number) =>
    isWord(cell) || (unitOf(cell) === "%" && !full.slice(1).some(({ cells }) => unitOf(cells[column])));
  const hasWords = ({ cells }: Line) => numeric.some((column) => isName(cells[column], column));
  const hasNumbers = ({ cells }: Line) =>
    numeric.some((column) => isNumber(cells[column]) && !isName(cells[column], column));

  // A row shares a label with some later row, as a header does not.
  const recurs = (line: Line) =>
    full.some(
      (row) => row.number > line.number && row.cells.some((cell, at) => cell && cell === line.cells[at]),
    );
  const under = (header: Line) => ({ start: top.indexOf(header) + 1, header });

  const first = top.indexOf(full[0]);
  if (wanted === false) return { start: first };
  // Above two columns, the title "Cats, 1947" has the look of a row. Unlike a row's, its words do not recur.
  const names = full.slice(0, 5).find((line) => hasWords(line) && !line.cells.some(isNumber));
  const isTitle = (line: Line) =>
    names && line.number < names.number && isWord(line.cells[0]) && !recurs(line);
  const firstNumbers = top.findIndex(
    (line) => isFull(line) && hasNumbers(line) && !hasWords(line) && !isTitle(line),
  );
  const above = top.slice(0, firstNumbers < 0 ? first : firstNumbers);
  // The header is the last line of words above the numbers, or the one before it if that is a line of units.
  const worded = above.filter((line) => isFull(line) && hasWords(line));
  const [upper, lower] = [worded.at(-2), worded.at(-1)];

  const short = above.findLast((line) => isShortHeader(line, width));
  const standsApart = short && (!lower || lower.number + 1 < short.number);
  if (standsApart && (numeric.length > 0 || width > 2)) return under(short);
  if (lower && upper?.number === lower.number - 1 && filled(upper) >= filled(lower)) {
    if (hasNumbers(lower) || isUnits(lower, upper) || recurs(lower)) return under(upper);
    const problem = `this line and line ${upper.number} both look like column names.`;
    throw new TableError(lower.number, `${problem} Delete the one that is a title or holds units.`);
  }
  if (lower && hasNumbers(lower) && !wanted) throw unsure(lower);
  if (lower) return under(lower);

  // No words stand above numbers, so the table is all text or has no header.
  const allText = numeric.length === 0 && !full[0].cells.slice(1).some(isMissing);
  if (wanted || (allText && !recurs(full[0]))) return under(full[0]);
  if (allText || countsUp(full[0], full.slice(1))) throw unsure(full[0]);
  return { start: first };
}
