import { SvmError } from "../error.ts";
import { splitAligned } from "./aligned.ts";
import { holdsNumbers, readNumber, readText } from "./columns.ts";
import { findDecimal } from "./decimal.ts";
import { decode } from "./decode.ts";
import { guessDelimiter, sampleLines } from "./delimiter.ts";
import { findLayout } from "./layout.ts";
import { isLibsvm, readLibsvm } from "./libsvm.ts";
import { findRowNames, nameColumns } from "./names.ts";
import { checkOptions } from "./options.ts";
import { isSpaces, split } from "./split.ts";
import type { Delimiter, Table, TableOptions } from "./types.ts";

export { TableError } from "./errors.ts";
export { tableLimits } from "./limits.ts";
export type {
  Cell,
  Decimal,
  Delimiter,
  Dialect,
  SkippedLine,
  Table,
  TableChoice,
  TableOptions,
} from "./types.ts";

/** Excel's way to name the delimiter, on the first line. */
const SEP_LINE = /^"?sep=([\t;|, ])"?[\t;, ]*(?=\n|$)/i;

/** Reads a user's file, or pasted text. What is ambiguous throws a `TableError`, and is never guessed at. */
export function readTable(source: Uint8Array | ArrayBuffer | string, options: TableOptions = {}): Table {
  checkOptions(options);
  const whole = decode(source);
  const [sepLine = "", declared] = SEP_LINE.exec(whole) ?? [];
  const text = whole.slice(sepLine.length);
  if (!text.trim()) throw new SvmError("invalid-input", "The file is empty.");
  if (/^\s*(?:<[!?a-z][^\n]{0,200}>\s*<|[[{]\s*[[{"])/i.test(text)) {
    throw new SvmError("invalid-input", "The file is HTML, XML or JSON, not a table. Save the table as CSV.");
  }

  const sample = sampleLines(text);
  const given = options.delimiter ?? (declared as Delimiter | undefined);
  if (!given && isLibsvm(sample)) return readLibsvm(text);
  const guess = given ? undefined : guessDelimiter(sample);
  const delimiter = given ?? guess ?? "\t";
  const { lines, fault } = split(text, delimiter);
  if (fault) throw fault;

  const notes: string[] = [];
  const isRagged = isSpaces(delimiter) && lines.some(({ cells }) => cells.length !== lines[0].cells.length);
  const layout = findLayout(
    (isRagged && splitAligned(text)) || lines,
    delimiter,
    given || guess ? 2 : 1,
    options.header,
  );
  const rowNames = findRowNames(layout, delimiter, text.startsWith('"'));
  const columns = nameColumns(layout, rowNames !== undefined, notes);
  const numeric = columns.map(
    (column) => !options.text?.includes(column.name) && holdsNumbers(column, layout.rows, notes),
  );
  const decimal =
    options.decimal ??
    findDecimal(
      layout.rows,
      columns.filter((_, at) => numeric[at]),
      delimiter,
    );
  return {
    columns: columns.map(({ name }) => name),
    kinds: numeric.map((isNumeric) => (isNumeric ? "number" : "text")),
    rows: layout.rows.map((row) =>
      columns.map((column, at) => (numeric[at] ? readNumber(column, row, decimal) : readText(column, row))),
    ),
    ...(rowNames && { rowNames }),
    dialect: { format: "delimited", delimiter, decimal, header: layout.header !== undefined },
    skipped: layout.skipped,
    notes,
  };
}
