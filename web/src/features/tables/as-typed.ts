// Gives a file back as it was typed, with columns added at the right.

import { spellsMissing } from "../../../../wasm/src/table/cells.ts";
import { SEP_LINE } from "../../../../wasm/src/table/delimited.ts";
import { guard, unguard } from "../../../../wasm/src/table/guard.ts";
import { isSpaces } from "../../../../wasm/src/table/split.ts";
import type { Decimal, Delimiter, ReadFile, TypedText } from "../../../../wasm/src/table/types.ts";
import { BYTE_ORDER_MARK } from "../../scene/csv.ts";
import type { Cell, Row } from "../../scene/scene.ts";

export interface AddedColumns {
  names: readonly string[];
  /** A row for each of the table's. */
  cells: readonly Row[];
}

function cellText(cell: Cell, delimiter: Delimiter, decimal: Decimal): string {
  if (cell === null) return isSpaces(delimiter) ? "NA" : "";
  const text = typeof cell === "number" ? String(cell).replace(".", decimal) : guard(String(cell), delimiter);
  const needsQuotes = text.includes(delimiter[0]) || /["\r\n]|^\s|\s$/.test(text);
  return needsQuotes || (typeof cell === "string" && spellsMissing(text))
    ? `"${text.replaceAll('"', '""')}"`
    : text;
}

/** Guards each cell of a record where it stands, so that its quotes and spaces stay. One guard is enough. */
function recordGuard(delimiter: Delimiter): (record: string) => string {
  const cell = new RegExp(`"([^"]*(?:""[^"]*)*)"|[^${isSpaces(delimiter) ? " \\t" : delimiter}]+`, "g");
  const once = (text: string) => guard(unguard(text), delimiter);
  return (record) =>
    /[-=+@]/.test(record)
      ? record.replace(cell, (whole, quoted) => (quoted === undefined ? once(whole) : `"${once(quoted)}"`))
      : record;
}

function extendText(
  { text, decimal, records, header, rows, width, ...typed }: TypedText,
  added: AddedColumns,
) {
  // A table of one column has no delimiter of its own.
  const delimiter = width === 1 && !/[,\t]/.test(text) ? "," : typed.delimiter;
  const additions = new Map(rows.map(({ number }, at) => [number, added.cells[at]]));
  if (header) additions.set(header.number, added.names);
  const widest = records.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const guarded = recordGuard(delimiter);
  const lines = text.split(/(?<=\n|\r(?!\n))/);
  const usualEnding = /\r\n?|\n/.exec(text)?.[0] ?? "\r\n";

  const extended = records.map(({ number, cells }, at) => {
    const whole = lines.slice(number - 1, (records[at + 1]?.number ?? Infinity) - 1).join("");
    if (!whole || (at === 0 && SEP_LINE.test(whole))) return whole;
    const record = whole.replace(/\r\n$|[\r\n]$/, "");
    const own = additions.get(number);
    const more = (own ?? added.names.map(() => null)).map(
      (cell) => delimiter + cellText(cell, delimiter, decimal),
    );
    // R's write.table gives the header one cell fewer than the rows, and it must stay so.
    const lacking = number === header?.number && cells.length < width ? 1 : 0;
    const padded = delimiter.repeat(Math.max(0, widest - cells.length - lacking)) + more.join("");
    const tail = isSpaces(delimiter) ? (own ? more.join("") : "") : padded;
    return guarded(record) + tail + (whole.slice(record.length) || usualEnding);
  });
  return { delimiter, text: extended.join("") };
}

function extendGrid(grid: readonly string[][], { names, cells }: AddedColumns) {
  const line = (row: string[], at: number) => [
    ...row.map((cell) => (cell === "?" ? cell : cellText(cell, ",", "."))),
    ...(at ? cells[at - 1] : names).map((cell) => cellText(cell, ",", ".")),
  ];
  return { delimiter: ",", text: grid.map((row, at) => `${line(row, at).join()}\r\n`).join("") };
}

/** The file to save. It has every line of the input, so that each prediction stands beside its own row. */
export function withAddedColumns(typed: ReturnType<ReadFile["typed"]>, added: AddedColumns) {
  const { delimiter, text } = "grid" in typed ? extendGrid(typed.grid, added) : extendText(typed, added);
  const [ending, type] = ",;".includes(delimiter) ? ["csv", "text/csv"] : ["txt", "text/plain"];
  return { name: `predictions.${ending}`, type, text: BYTE_ORDER_MARK + text };
}
