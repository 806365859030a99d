import {
  isFailedFormula,
  isMissing,
  isMissingNumber,
  isWord,
  spellsMissing,
  toNumber,
  toText,
  unitOf,
} from "./cells.ts";
import { holdsNumbers, notANumber } from "./column-kind.ts";
import { DECIMAL_CHOICES, findDecimal } from "./decimal.ts";
import { count, quote } from "./errors.ts";
import { doubtAboutNA } from "./missing-labels.ts";
import type { Column } from "./names.ts";
import type {
  Cell,
  Decimal,
  Delimiter,
  ExpectedKinds,
  Line,
  Table,
  TableChoice,
  TableOptions,
} from "./types.ts";

/** Where a model expects numbers, `keepWords` leaves a stray word in its row, which then gets no prediction. */
function readNumbers(column: Column, lines: readonly Line[], decimal: Decimal, keepWords: boolean): Cell[] {
  return column.cells.map((cell) => {
    const value = toNumber(cell, decimal);
    if (Number.isFinite(value)) return value;
    if (isMissingNumber(cell)) return null;
    if (keepWords) return cell;
    if (!Number.isNaN(value)) throw notANumber(column, lines, cell, "is not finite");
    const otherMark = DECIMAL_CHOICES.filter(({ options }) => options.decimal !== decimal);
    throw notANumber(
      column,
      lines,
      cell,
      `is not a number with the decimal mark ${quote(decimal)}`,
      otherMark,
    );
  });
}

/** A note on a column of per cents or money. It refuses one that mixes units, except at zero, which is the same in all. */
function unitsNote(column: Column, lines: readonly Line[], values: readonly Cell[]): string | undefined {
  const amounts = column.cells.filter((_, row) => typeof values[row] === "number" && values[row] !== 0);
  const example = amounts.find(unitOf);
  if (!example) return undefined;
  const unit = unitOf(example);
  // Beside $5, a bare 7 is dollars. Beside 50%, it may be 7% or 700%.
  const unitIn = (cell: string) => unitOf(cell) ?? (unit === "%" ? "" : unit);
  const other = amounts.find((cell) => unitIn(cell) !== unitIn(amounts[0]));
  if (other)
    throw notANumber(
      column,
      lines,
      other,
      `is not in the same units as ${quote(unit === "%" ? amounts[0] : example)}`,
    );
  const reading = `${quote(example)} is read as ${values[column.cells.indexOf(example)]}`;
  return `The column ${quote(column.name)} holds ${unit === "%" ? "per cents" : "money"}: ${reading}.`;
}

/** Decides each column's kind and the file's decimal mark, and reads the cells. */
export function readColumns(
  columns: readonly Column[],
  lines: readonly Line[],
  delimiter: Delimiter,
  options: TableOptions,
  expected?: ExpectedKinds,
): Pick<Table, "kinds" | "rows" | "notes" | "choices"> & { decimal: Decimal } {
  const notes: string[] = [];
  const choices: TableChoice[] = [];
  const [text, literal] = [new Set(options.text), new Set(options.literal)];
  const numeric = new Set(
    columns.filter((column) =>
      expected
        ? expected.get(column.name) === "number"
        : !text.has(column.name) && holdsNumbers(column, lines, notes),
    ),
  );
  // Numbers that the model has no use for can still show the file's decimal mark.
  const unused = columns.filter(({ name, cells }) => expected && !expected.has(name) && !cells.some(isWord));
  const decimal = options.decimal ?? findDecimal(lines, [...numeric], unused, delimiter);

  function read(column: Column): Cell[] {
    const { name, cells } = column;
    if (numeric.has(column)) {
      const values = readNumbers(column, lines, decimal, expected !== undefined);
      const note = unitsNote(column, lines, values);
      if (note) notes.push(note);
      return values;
    }
    const label = literal.has(name) && cells.findLast(spellsMissing);
    if (label)
      notes.push(`In the column ${quote(name)}, ${quote(label)} is a label, and not a missing value.`);
    else if (!expected) choices.push(...doubtAboutNA(column));
    return cells.map((cell) => (!isMissing(cell) || (label && spellsMissing(cell)) ? toText(cell) : null));
  }

  const values = columns.map((column) => {
    const own = read(column);
    const failed = column.cells.filter((cell, row) => own[row] === null && isFailedFormula(cell));
    const errors = failed.length && `${count(failed.length, "spreadsheet error")} (${failed[0]})`;
    if (errors) notes.push(`The column ${quote(column.name)} has ${errors}, read as missing.`);
    return own;
  });
  const kinds = columns.map((column) => (numeric.has(column) ? "number" : "text"));
  return { kinds, rows: lines.map((_, row) => values.map((own) => own[row])), decimal, notes, choices };
}
