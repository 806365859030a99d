import { splitAligned } from "./aligned.ts";
import { readColumns } from "./columns.ts";
import { guessDelimiter, sampleLines } from "./delimiter.ts";
import { refuseWrapped } from "./foreign.ts";
import { findLayout } from "./layout.ts";
import { quotesItsLabels } from "./missing-labels.ts";
import { findRowNames, nameColumns } from "./names.ts";
import { isSpaces, split } from "./split.ts";
import type { Delimiter, ExpectedKinds, Table, TableOptions } from "./types.ts";

/** Excel's way to name the delimiter, on the first line. */
export const SEP_LINE = /^"?sep=([\t;|, ])"?[\t;, ]*(?=[\r\n]|$)/i;

/** Text to lines of cells, lines to a header and rows, and rows to columns of numbers or text. */
export function readDelimited(whole: string, options: TableOptions, expected?: ExpectedKinds) {
  const [sepLine = "", declared] = SEP_LINE.exec(whole) ?? [];
  const text = whole.slice(sepLine.length);
  const given = options.delimiter ?? (declared as Delimiter | undefined);
  if (!given || isSpaces(given)) refuseWrapped(text);
  const found = given ?? guessDelimiter(sampleLines(text));
  const delimiter = found ?? "\t";
  const { lines, records, fault } = split(text, delimiter);
  if (fault) throw fault;

  const isRagged = isSpaces(delimiter) && lines.some(({ cells }) => cells.length !== lines[0].cells.length);
  const aligned = isRagged && splitAligned(text);
  const layout = findLayout(aligned || lines, delimiter, found ? 2 : 1, options.header);
  const { header, rows, skipped } = layout;
  const rowNames = findRowNames(layout, delimiter, text.startsWith('"'));
  const renamed: string[] = [];
  const columns = nameColumns(layout, rowNames !== undefined, renamed);
  const names = columns.map(({ name }) => name);
  const literal = quotesItsLabels(text, delimiter) ? names : options.literal;
  const read = { ...options, literal };
  const { decimal, notes, ...cells } = readColumns(columns, rows, delimiter, read, expected);
  const table: Table = {
    columns: names,
    ...cells,
    ...(rowNames && { rowNames }),
    dialect: { format: "delimited", delimiter, decimal, header: header !== undefined },
    skipped,
    notes: [...renamed, ...notes],
  };
  return { table, delimiter, decimal, records, header, rows, width: layout.width };
}
