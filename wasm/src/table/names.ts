import { isNumber, toText } from "./cells.ts";
import { count, quote, TableError } from "./errors.ts";
import type { Layout } from "./layout.ts";
import type { Delimiter } from "./types.ts";

export interface Column {
  name: string;
  /** Its place among a line's cells. */
  index: number;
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
  const choices = [{ label: "It is a title, and there are no column names", options: { header: false } }];
  const commas = {
    label: "One column, with decimal commas",
    options: { delimiter: ";", decimal: "," },
  } as const;
  const advice = "Name every column, and if the commas are decimal marks, put semicolons between the cells.";
  throw delimiter === ","
    ? new TableError(header.number, `${problem} ${advice}`, width === 2 ? [commas, ...choices] : choices)
    : new TableError(header.number, `${problem} Name every column.`, choices);
}

/** As in R, a column with no name is V1, V2, …, and a second x is x.1. Columns with nothing at all are dropped. */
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

  const reserved = new Set(given);
  const taken = new Set<string>();
  return indexes.map((index, place) => {
    const stem = given[index] || `V${place + 1}`;
    let name = stem;
    for (let copy = 1; taken.has(name) || (name !== given[index] && reserved.has(name)); copy++) {
      name = `${stem}.${copy}`;
    }
    taken.add(name);
    if (header && name !== given[index]) {
      const cause = given[index] ? `repeats the name ${quote(stem)}` : "has no name";
      notes.push(`Column ${place + 1} ${cause}, so it is called ${quote(name)}.`);
    }
    return { name, index };
  });
}
