import { toNumber } from "./cells.ts";
import { quote, TableError } from "./errors.ts";
import type { Column } from "./names.ts";
import type { Decimal, Delimiter, Line } from "./types.ts";

export const DECIMAL_CHOICES = [
  { label: "The decimal mark is a point: 1,234.5", options: { decimal: "." } },
  { label: "The decimal mark is a comma: 1.234,5", options: { decimal: "," } },
] as const;

interface Sighting {
  cell: string;
  line: number;
}

/** The first number that needs a decimal point, the first that needs a comma, and the first that takes either. */
function findMarks(rows: readonly Line[], numeric: readonly Column[], delimiter: Delimiter) {
  let point: Sighting | undefined;
  let comma: Sighting | undefined;
  let either: Sighting | undefined;
  for (const [row, { number: line }] of rows.entries()) {
    for (const { cells } of numeric) {
      const cell = cells[row];
      const hasComma = cell.includes(",");
      // Once a point is known, and until a comma is, only a cell with a comma can tell anything new.
      if (!hasComma && ((point && !comma) || !cell.includes("."))) continue;
      const withPoint = !Number.isNaN(toNumber(cell, "."));
      const withComma = !Number.isNaN(toNumber(cell, ","));
      if (withPoint && !withComma) point ??= { cell, line };
      else if (withComma && !withPoint) comma ??= { cell, line };
      // A lone "1.234" is in doubt only among semicolons, which come from countries with decimal commas.
      else if (withPoint && (hasComma || delimiter === ";")) either ??= { cell, line };
    }
  }
  return { point, comma, either };
}

/**
 * One number that can be read only one way, such as "2,5", settles the likes of "1,234" for the whole file.
 * The `unused` columns count only where the `numeric` ones hold no such number.
 */
export function findDecimal(
  rows: readonly Line[],
  numeric: readonly Column[],
  unused: readonly Column[],
  delimiter: Delimiter,
): Decimal {
  const { point, comma, either } = findMarks(rows, numeric, delimiter);
  if (point && comma) {
    const [first, second] = point.line <= comma.line ? [point, comma] : [comma, point];
    const problem = `${quote(second.cell)} and ${quote(first.cell)} on line ${first.line} have different decimal marks.`;
    throw new TableError(second.line, `${problem} Use one mark throughout.`, DECIMAL_CHOICES);
  }
  const shown = point || comma ? { point, comma } : findMarks(rows, unused, delimiter);
  if (shown.point && !shown.comma) return ".";
  if (shown.comma && !shown.point) return ",";
  if (either) {
    const readings = `${toNumber(either.cell, ".")} or ${toNumber(either.cell, ",")}`;
    const advice = "Say which mark is the decimal one, with the decimal option.";
    throw new TableError(
      either.line,
      `${quote(either.cell)} could be ${readings}. ${advice}`,
      DECIMAL_CHOICES,
    );
  }
  return delimiter === ";" ? "," : ".";
}
