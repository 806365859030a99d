import { isFailedFormula, isMissing, isMissingNumber, isWord, toNumber, toText, unitOf } from "./cells.ts";
import { holdsNumbers, notANumber } from "./column-kind.ts";
import { DECIMAL_CHOICES, findDecimal } from "./decimal.ts";
import { count, quote } from "./errors.ts";
import { doubtAboutNA, spellsMissing } from "./missing-labels.ts";
import type { Column } from "./names.ts";
import type { Cell, Decimal, Delimiter, ExpectedKinds, Line, Table, TableOptions } from "./types.ts";

/** Reads the cells of one column, and remembers what the user should hear of. */
interface ColumnReader {
  read(cell: string, row: Line): Cell;
  note(): string | undefined;
}

/** Where a model expects numbers, `keepWords` leaves a stray word in its row, which then gets no prediction. */
function numberReader(column: Column, decimal: Decimal, keepWords: boolean): ColumnReader {
  /** The first cell with each unit, "" for none. */
  const units = new Map<string, string>();
  const checkUnit = (cell: string, row: Line) => {
    const unit = unitOf(cell) ?? "";
    if (units.has(unit)) return;
    // Beside $5, a bare 7 is dollars. Beside 50%, it may be 7% or 700%.
    const clash = [...units].find(([other]) => (unit && other) || unit === "%" || other === "%");
    if (clash) throw notANumber(column, row, `is not in the same units as ${quote(clash[1])}`);
    units.set(unit, cell);
  };
  return {
    read(cell, row) {
      const value = toNumber(cell, decimal);
      if (Number.isFinite(value)) {
        if (value !== 0) checkUnit(cell, row);
        return value;
      }
      if (isMissingNumber(cell)) return null;
      if (keepWords) return cell;
      if (!Number.isNaN(value)) throw notANumber(column, row, "is not finite");
      const cause = `is not a number with the decimal mark ${quote(decimal)}`;
      throw notANumber(
        column,
        row,
        cause,
        DECIMAL_CHOICES.filter(({ options }) => options.decimal !== decimal),
      );
    },
    note() {
      const [unit, cell] = [...units].find(([each]) => each) ?? [];
      const what = unit === "%" ? "per cents" : "money";
      return (
        cell &&
        `The column ${quote(column.name)} holds ${what}: ${quote(cell)} is read as ${toNumber(cell, decimal)}.`
      );
    },
  };
}

function textReader({ name }: Column, literal: boolean): ColumnReader {
  let kept: string | undefined;
  return {
    read(cell) {
      if (!isMissing(cell)) return toText(cell);
      if (!literal || !spellsMissing(cell)) return null;
      kept = cell;
      return cell;
    },
    note: () => kept && `In the column ${quote(name)}, ${quote(kept)} is a label, and not a missing value.`,
  };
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
  const [text, literal] = [new Set(options.text), new Set(options.literal)];
  const numeric = columns.map((column) =>
    expected
      ? expected.get(column.name) === "number"
      : !text.has(column.name) && holdsNumbers(column, lines, notes),
  );
  const cellsOf = ({ index }: Column) => lines.map(({ cells }) => cells[index]);
  // Numbers that the model has no use for can still show the file's decimal mark.
  const unused = expected
    ? columns.filter((column) => !expected.has(column.name) && !cellsOf(column).some(isWord))
    : [];
  const decimal =
    options.decimal ??
    findDecimal(
      lines,
      columns.filter((_, at) => numeric[at]),
      unused,
      delimiter,
    );

  const readers = columns.map((column, at) =>
    numeric[at]
      ? numberReader(column, decimal, expected !== undefined)
      : textReader(column, literal.has(column.name)),
  );
  const failed: string[][] = columns.map(() => []);
  const rows = lines.map((line) =>
    columns.map(({ index }, at) => {
      const cell = readers[at].read(line.cells[index], line);
      if (cell === null && isFailedFormula(line.cells[index])) failed[at].push(line.cells[index]);
      return cell;
    }),
  );
  columns.forEach(({ name }, at) => {
    const note = readers[at].note();
    if (note) notes.push(note);
    if (!failed[at].length) return;
    const errors = count(failed[at].length, "spreadsheet error");
    notes.push(`The column ${quote(name)} has ${errors} (${failed[at][0]}), read as missing.`);
  });
  const choices = columns.flatMap(
    (column, at) =>
      (!expected &&
        !numeric[at] &&
        !literal.has(column.name) &&
        doubtAboutNA(column.name, cellsOf(column))) ||
      [],
  );
  return {
    kinds: numeric.map((isNumeric) => (isNumeric ? "number" : "text")),
    rows,
    decimal,
    notes,
    choices,
  };
}
