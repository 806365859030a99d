// An Excel workbook's sheet becomes CSV text, so that one reader finds the table in both.
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import Papa from "papaparse";
import readXlsxFile from "read-excel-file/universal";
import { SvmError } from "../../../../wasm/src/error.ts";
import { refusal, SAVE_AS } from "../../../../wasm/src/table/foreign.ts";
import { checkLimit, tableLimits } from "../../../../wasm/src/table/limits.ts";
import type { Decimal } from "../../../../wasm/src/table/types.ts";

export interface Sheet {
  name: string;
  rows: unknown[][];
}

/** Excel's own last row. */
const LAST_ROW = 2 ** 20;

/** Other files that are zip archives inside, by a part that only they have. */
const OTHER_ARCHIVES: [RegExp, string][] = [
  [/^word\//, "a Word document, not a table. Copy the table's cells from it, and paste them."],
  [/^ppt\//, "a presentation, not a table."],
  [/^xl\/workbook\.bin$/, `a binary workbook (.xlsb). ${SAVE_AS}`],
  [/^content\.xml$/, "an OpenDocument file (.ods). Save it as .xlsx or CSV, or paste its cells."],
  [/^Index\/.*\.iwa$/, "a Numbers file. Export it to Excel or CSV, or paste its cells."],
];

export const isZip = (bytes: Uint8Array) => strFromU8(bytes.subarray(0, 4), true) === "PK\x03\x04";

const damaged = () =>
  refusal("a damaged workbook or zip archive. Open it in a spreadsheet, and save it again.");

/** The workbook's XML. Its size is checked from the archive's directory, before anything is unpacked. */
function unpack(bytes: Uint8Array): Record<string, Uint8Array> {
  const isXml = ({ name }: { name: string }) => /^xl\/.*\.(?:xml|rels)$/.test(name);
  const names: string[] = [];
  let unpacked = 0;
  unzipSync(bytes, {
    filter(part) {
      names.push(part.name);
      if (part.size > 2 * part.originalSize + 1000) throw damaged();
      if (isXml(part)) unpacked += part.originalSize;
      return false;
    },
  });
  if (!names.includes("xl/workbook.xml")) {
    const other = OTHER_ARCHIVES.find(([part]) => names.some((name) => part.test(name)));
    throw refusal(other?.[1] ?? "a zip archive. Unpack it, and open the table inside.");
  }
  if (unpacked > tableLimits.bytes) {
    const limit = `The workbook unpacks to more than ${tableLimits.bytes / 1e6} MB.`;
    throw new SvmError("too-large", `${limit} Save the sheet that you need as CSV, and open that.`);
  }
  return unzipSync(bytes, { filter: isXml });
}

/** The library fills in every cell up to the farthest, so a tiny file could ask for billions. */
function cellsSpanned(xml: string): number {
  let [rows, columns, lastRow] = [0, 0, 0];
  for (const [tag] of xml.matchAll(/<(?:\w+:)?(?:c|row)\s[^<]*/g)) {
    const [, letters = "", digits = "0"] = /[\s:]r\s*=\s*["']([A-Z]*)([^"']*)/.exec(tag) ?? [];
    if (!(Number(digits) <= LAST_ROW)) throw damaged();
    lastRow = Math.max(lastRow, Number(digits));
    if (!letters || tag.trimEnd().endsWith("/>")) continue;
    rows = lastRow;
    columns = Math.max(
      columns,
      [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0),
    );
  }
  return Math.max(rows * columns, lastRow);
}

/** The sheets that hold anything, in the workbook's order. */
export async function readSheets(bytes: Uint8Array): Promise<Sheet[]> {
  try {
    const parts = unpack(bytes);
    let cells = 0;
    for (const [name, part] of Object.entries(parts)) {
      const xml = strFromU8(part);
      if (!xml.includes("sheetData")) continue;
      cells += cellsSpanned(xml);
      checkLimit("values", cells);
      // The library would give #DIV/0! as an empty cell. As text, it gets the reader's note.
      if (xml.includes(' t="e"')) parts[name] = strToU8(xml.replace(/(<c [^<>]{0,99}t=)"e"/g, '$1"str"'));
    }
    // The library starts workers to unpack large parts, which a strict page forbids. These need no unpacking.
    const sheets = await readXlsxFile(zipSync(parts, { level: 0 }).buffer as ArrayBuffer, { trim: false });
    return sheets.flatMap(({ sheet, data }) => (data?.length ? { name: sheet, rows: data } : []));
  } catch (error) {
    throw error instanceof SvmError ? error : damaged();
  }
}

/** A time alone is stored as a moment of Excel's day zero, in 1899. */
const dateText = (date: Date) =>
  (date.toJSON() ?? "#NUM!").replace(/^1899-12-3\dT|T00:00:00\.000Z$|\.000Z$|Z$/g, "").replace("T", " ");

export function sheetText({ rows }: Sheet, decimal: Decimal = "."): string {
  let size = 0;
  const textOf = (cell: unknown) => {
    if (typeof cell === "number") return String(cell).replace(".", decimal);
    if (typeof cell === "boolean") return cell ? "TRUE" : "FALSE";
    const text = cell instanceof Date ? dateText(cell) : String(cell ?? "");
    // The archive holds a text once, however many cells repeat it.
    size += text.length;
    checkLimit("bytes", size);
    return text;
  };
  return Papa.unparse(rows.map((row) => row.map(textOf)));
}

/** A fraction that is stored as a number settles the sheet's decimal mark. Numbers typed as text do not. */
export const hasFractions = ({ rows }: Sheet) =>
  rows.some((row) => row.some((cell) => typeof cell === "number" && !Number.isInteger(cell)));

/** The sheet with the most cells is taken for the data, since notes and summaries are smaller. */
export function fullestSheet(sheets: readonly Sheet[]): Sheet {
  const sizes = sheets.map(({ rows }) => rows.flat().filter((cell) => cell !== null).length);
  return sheets[sizes.indexOf(Math.max(...sizes))];
}
