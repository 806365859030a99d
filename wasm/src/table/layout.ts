import { SvmError } from "../error.ts";
import { isMissing, isNumber, isWord } from "./cells.ts";
import { count, quote, TableError } from "./errors.ts";
import { filled, findHeader, fits, isLone, isUnits } from "./header.ts";
import { checkLimit } from "./limits.ts";
import { commonWidth, isSpaces } from "./split.ts";
import type { Delimiter, Line, SkippedLine, TableChoice } from "./types.ts";

const RULE = /^(?:[-=:+]{3,})?$/;
const SUMMARY = /^(?:(?:Grand )?[Tt]otals?|TOTAL|Sum|Mean|Average|Summe|Gesamt|合計|合计|總計|总计):?$/;

/** The most lines at the end that are tried as footnotes, since each try reads all the rows. */
const MOST_FOOTERS = 20;

export const NO_HEADER = {
  label: "It is a title, and there are no column names",
  options: { header: false },
};

export interface Layout {
  width: number;
  header?: Line;
  rows: Line[];
  skipped: SkippedLine[];
}

/** As in “Source: Fisher”. */
const hasColon = (cell: string) => /:(?: |$)/.test(cell);

/** A sentence, as opposed to a row that has lost or gained a cell. */
const isProse = ({ cells }: Line) =>
  hasColon(cells[0]) || cells.filter(isNumber).length < cells.filter(isWord).length;

/** "#" also starts good cells, such as "#1" and "#N/A", so a full row with numbers in it is no comment. */
function isComment(line: Line, width: number): boolean {
  const [first] = line.cells;
  if (!first.startsWith("#") || isMissing(first)) return false;
  return (
    !fits(line, width) || /^#+\s+(?!of )\D/.test(first) || (/^#+$/.test(first) && !line.cells.some(isNumber))
  );
}

/** NumPy's savetxt writes the header as a comment. */
function uncomment({ number, cells }: Line, delimiter: Delimiter): Line {
  if (cells[0] === "#") return { number, cells: isSpaces(delimiter) ? cells.slice(1) : cells };
  return { number, cells: [cells[0].replace(/^#\s+/, ""), ...cells.slice(1)] };
}

/** The commonest number of cells, without the empty columns at the right. */
function tableWidth(lines: readonly Line[], least: number): number {
  const plain = lines.filter(({ cells }) => !cells[0].startsWith("#"));
  const width = commonWidth(plain.length > 1 ? plain : lines, least) || 1;
  const used = lines.reduce((most, { cells }) => Math.max(most, cells.findLastIndex(Boolean) + 1), 1);
  return Math.min(width, used);
}

/** A total, a note or a sentence under the table, whose first cell no row has. A row that has lost a cell is none. */
function isFooter(line: Line, rows: readonly Line[], width: number): boolean {
  const column = line.cells.findIndex(Boolean);
  const cell = line.cells[column];
  const { cells: before } = rows.findLast((row) => row !== line && fits(row, width)) ?? line;
  const isBrokenRow =
    !hasColon(cell) && line.cells.some((mine, at) => isNumber(mine) && isNumber(before[at] ?? ""));
  const isNote = isLone(line, width) && (/[\s:]/.test(cell) || isNumber(before[0]));
  const looksIt = fits(line, width) ? isNote || SUMMARY.test(cell) : isProse(line) && !isBrokenRow;
  return looksIt && width > 1 && !rows.some((row) => row !== line && row.cells[column] === cell);
}

function ragged(line: Line, width: number, delimiter: Delimiter, choices?: TableChoice[]): TableError {
  const advice = isSpaces(delimiter)
    ? "Write NA for a missing value, and put quotes round text with spaces in it."
    : `Give every row the same cells, and put quotes round any that holds ${quote(delimiter).replace("\t", "tab")}.`;
  const found = `${quote(line.cells.join(delimiter))} has ${count(line.cells.length, "cell")}`;
  return new TableError(
    line.number,
    `${found}, but the table has ${count(width, "column")}. ${advice}`,
    choices,
  );
}

/** Sorts the lines into header, rows and the rest. `least` is the fewest columns that the table can have. */
export function findLayout(
  all: readonly Line[],
  delimiter: Delimiter,
  least: number,
  wanted?: boolean,
): Layout {
  const width = tableWidth(all, least);
  // One column may hold row names, which do not count towards the limit.
  checkLimit("columns", width - 1);
  const skipped: SkippedLine[] = [];
  const skip = ({ number, cells }: Line, reason: SkippedLine["reason"]) =>
    skipped.push({ line: number, text: cells.filter(Boolean).join(delimiter), reason });

  const comments = new Set(all.filter((line) => isComment(line, width)));
  const lines = all.filter((line) => !comments.has(line) && !line.cells.every((cell) => RULE.test(cell)));
  let { start, header } = findHeader(lines, width, wanted);
  const above = all[all.indexOf(lines[start]) - 1];
  // With no header, the line above the rows may be one in a comment, or one with too few or too many names.
  if (!header && wanted !== false && above) {
    const names = uncomment(above, delimiter);
    if (comments.has(above) && fits(names, width) && filled(names) === width) {
      header = names;
      comments.delete(above);
    } else if (!comments.has(above) && filled(above) > 1 && above.number + 1 === lines[start].number) {
      throw ragged(above, width, delimiter, [NO_HEADER]);
    }
  }
  for (const line of comments) skip(line, "comment");
  for (const line of lines.slice(0, start)) {
    if (line === header) continue;
    if (!isProse(line) && (!header || line.cells.filter(isNumber).length > 1))
      throw ragged(line, width, delimiter);
    skip(line, "title");
  }

  const [next, ...later] = lines.slice(start, start + 200);
  const standsOut = (cell: string, column: number) =>
    cell && later.some(({ cells }) => isNumber(cells[column] ?? ""));
  if (header && next && isUnits(next, header) && next.cells.some(standsOut)) skip(lines[start++], "units");

  const rows = lines.slice(start).filter((line) => {
    const repeated = header?.cells.every((cell, column) => cell === line.cells[column]) && width > 1;
    if (repeated) skip(line, "repeated header");
    return !repeated;
  });
  for (
    let left = MOST_FOOTERS;
    left > 0 && rows.length > 1 && isFooter(rows[rows.length - 1], rows, width);
    left--
  ) {
    skip(rows.pop() as Line, "footer");
  }
  if (rows.length === 0) throw new SvmError("invalid-input", "The table has no rows of data.");
  const misfit = rows.find((line) => !fits(line, width));
  if (misfit) throw ragged(misfit, width, delimiter);
  return { width, header, rows, skipped: skipped.sort((a, b) => a.line - b.line) };
}
