// Files that people open by mistake. Each is recognised only to tell the user what it is.
import { SvmError } from "../error.ts";
import { isNumber } from "./cells.ts";
import { TableError } from "./errors.ts";

export const SAVE_AS = "Save it as “CSV UTF-8”, or copy its cells and paste them.";
const EXPORT = "Write the table out as CSV in the program that made it.";

export const SCRIPT = "a script, not a table. Run it in its own program, and open the table that it reads.";
const PICTURE = "a picture, not a table. Open the spreadsheet or CSV file that holds the numbers.";

/** By the first bytes, read as one character each. */
const SIGNATURES: [RegExp, string][] = [
  [
    /^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM.{4}\0{4}|RIFF.{4}WEBP|.{4}ftyp(?:hei|mif|avi))/s,
    PICTURE,
  ],
  [/^%PDF-/, "a PDF, not a table. Copy the table's cells from it, and paste them."],
  [/^\{\\rtf/, "a formatted document (.rtf), not a table. Save it as plain text."],
  [/^PK[^ -~]{2}/, `a workbook (.xlsx, .ods) or a zip archive, not a text table. ${SAVE_AS}`],
  [/^\xd0\xcf.\xe0/s, `an older Office file (.xls, .doc), or a workbook with a password. ${SAVE_AS}`],
  [
    /^(?:[^ -~]\x8b[^ -~]|BZh\d1AY|\xfd7zXZ)/,
    "compressed (.gz, .rds, .RData). Unpack it, or write the table with R's write.csv.",
  ],
  [
    /^(?:\$FL[23]@|<stata_dta>|MATLAB \d\.\d MAT|\x93NUMPY|\x89HDF|PAR1[^ -~]|SQLite format 3)/,
    `another program's own data file. ${EXPORT}`,
  ],
];

/** By the start of the text. */
const MARKUP: [RegExp, string][] = [
  [/^\s*(?:<[!?][^>]{0,300}>\s*){0,3}<svg\b/i, PICTURE],
  [
    /^\s*(?:<[!?a-z][^\n]{0,200}>\s*<|[[{]\s*[[{"])/i,
    "HTML, XML or JSON, not a table. Save the table as CSV.",
  ],
  [/^#!\//, SCRIPT],
];

/** How scripts in R, Python and JavaScript begin. */
const STATEMENT =
  /^(?:(?:library|require|install\.packages|set\.seed|setwd|rm)\(|[\w.]+ ?<- ?\S|(?:const |let )?[\w.]+ = (?:[\w.]+\(|\[)|import [\w.{*]|from [\w.]+ import |(?:def|function) \w+\()/;

export const refusal = (what: string) => new SvmError("invalid-input", `The file is ${what}`);

function refuseKnown(kinds: [RegExp, string][], start: string): void {
  const known = kinds.find(([pattern]) => pattern.test(start));
  if (known) throw refusal(known[1]);
}

export const refuseBinary = (bytes: Uint8Array) =>
  refuseKnown(SIGNATURES, String.fromCharCode(...bytes.subarray(0, 32)));

export const refuseMarkup = (text: string) => refuseKnown(MARKUP, text.slice(0, 2000));

/** A table may be headed "import export", but then numbers follow. */
export function refuseScript([first = "", second = ""]: readonly string[]): void {
  if (
    STATEMENT.test(first) &&
    !second.split(/[\s,;]+/).some((cell) => isNumber(cell) && !/[(=]/.test(second))
  )
    throw refusal(SCRIPT);
}

/**
 * R prints a wide data frame in blocks. Each has an indented line of other column names, above the same row names.
 * Read as one table, the later blocks would pass for more rows.
 */
export function refuseWrapped(text: string): void {
  // A selection in the console often misses the first line's indent.
  const headings = /(?:^ +|(?<![\s\S]))\S.*\n(\S+) /gm;
  const [first, second] = [headings.exec(text), headings.exec(text)];
  if (!first || !second || first[1] !== second[1] || first[0] === second[0]) return;
  const names = (heading: string) => heading.split("\n")[0].trim().split(/ +/);
  if ([first, second].some(([heading]) => names(heading).every(isNumber))) return;
  throw new TableError(
    text.slice(0, second.index).split("\n").length,
    'R wrapped this data frame to fit its console, and more columns start here. In R, run write.csv(x, "table.csv") and open that file, or run options(width = 10000) and print it again.',
  );
}
