import { isNumber, toText } from "./cells.ts";
import { count, quote, TableError } from "./errors.ts";
import { type Layout, NO_HEADER } from "./layout.ts";
import { checkLimit } from "./limits.ts";
import type { Delimiter } from "./types.ts";

export interface Column {
  name: string;
  /** One for each row. */
  cells: string[];
}

/** Row names are distinct, and are text or whole numbers unless R has put quotes round them. */
function couldBeRowNames(cells: readonly string[], quoted: boolean): boolean {
  return (
    new Set(cells).size === cells.length &&
    cells.every((cell) => cell && (quoted || /^\d+$/.test(cell) || !isNumber(cell)))
  );
}

/** R marks row names by a first name that is empty (write.csv) or absent (write.table). */
export function findRowNames(
  { header, rows, width }: Layout,
  delimiter: Delimiter,
  quoted: boolean,
): string[] | undefined {
  if (!header || width < 2) return undefined;
  const isShort = header.cells.length < width;
  if (!isShort && header.cells[0]) return undefined;
  const cells = rows.map((row) => row.cells[0]);
  // Unquoted decimal commas also give each row one cell more than the header.
  const splitNumbers =
    isShort &&
    delimiter === "," &&
    !quoted &&
    rows.every((row) => /^-?\d+,\d+$/.test(row.cells.slice(0, 2).join()));
  if (couldBeRowNames(cells, quoted) && !splitNumbers) return cells.map(toText);
  if (!isShort) return undefined;
  const problem = `there ${width === 2 ? "is" : "are"} ${count(width - 1, "name")} above rows of ${width} cells.`;
  if (delimiter !== ",") throw new TableError(header.number, `${problem} Name every column.`, [NO_HEADER]);
  const commas = {
    label: "One column, with decimal commas",
    options: { delimiter: ";", decimal: "," },
  } as const;
  const advice = "Name every column, and if the commas are decimal marks, put semicolons between the cells.";
  throw new TableError(
    header.number,
    `${problem} ${advice}`,
    width === 2 ? [commas, NO_HEADER] : [NO_HEADER],
  );
}

/** As in R, a column with no name is V1, V2, …, and a second x is x.1. */
export function distinctNames(given: readonly string[], notes: string[] = []): string[] {
  const taken = new Set(given);
  const copies = new Map<string, number>();
  return given.map((own, place) => {
    const stem = own || `V${place + 1}`;
    let copy = copies.get(stem) ?? 0;
    let name = stem;
    if (!own || copies.has(stem)) while (taken.has(name)) name = `${stem}.${++copy}`;
    if (own) copies.set(stem, copy);
    taken.add(name);
    if (name !== own) {
      const cause = own ? `repeats the name ${quote(stem)}` : "has no name";
      notes.push(`Column ${place + 1} ${cause}, so it is called ${quote(name)}.`);
    }
    return name;
  });
}

/** Columns with neither a name nor a cell are dropped. */
export function nameColumns(
  { header, rows, width }: Layout,
  hasRowNames: boolean,
  notes: string[],
): Column[] {
  const given = (header?.cells ?? []).map(toText);
  if (header && given.length < width) given.unshift("");
  const indexes = Array.from({ length: width }, (_, index) => index)
    .slice(hasRowNames ? 1 : 0)
    .filter((index) => given[index] || rows.some((row) => row.cells[index]));
  checkLimit("columns", indexes.length);
  const names = distinctNames(
    indexes.map((index) => given[index] ?? ""),
    header ? notes : [],
  );
  return indexes.map((index, place) => ({
    name: names[place],
    cells: rows.map(({ cells }) => cells[index]),
  }));
}
