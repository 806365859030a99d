import { SvmError } from "../../../../wasm/src/error.ts";
import { checkLimit } from "../../../../wasm/src/table/limits.ts";
import { readFile, TableError } from "../../../../wasm/src/table/read-table.ts";
import type { ExpectedKinds, Table, TableChoice, TableOptions } from "../../../../wasm/src/table/types.ts";
import { invalid } from "../../scene/invalid.ts";
import { fullestSheet, hasFractions, isZip, readSheets, type Sheet, sheetText } from "./workbook.ts";

export type ReadOptions = TableOptions & { sheet?: string };

export interface Source {
  /** A file, or pasted text. */
  content: Blob;
  options: ReadOptions;
}

/** A workbook's sheets, and the one that was read. */
export interface Sheets {
  names: string[];
  chosen: string;
}

/** Why a file was not read, and any options that would settle it. */
export interface Fault {
  kind: "fault";
  message: string;
  choices: readonly TableChoice[];
  sheets?: Sheets;
}

/** How a table was understood. */
export type Reading = Pick<Table, "dialect" | "skipped" | "notes" | "choices"> & {
  sheets?: Sheets;
  /** Present where the user has chosen one. */
  encoding?: string;
};

/** An error's own fields do not survive the way back from the worker, so a fault goes as a value. */
export function faultOf(error: unknown): Fault {
  if (!(error instanceof SvmError)) throw error;
  const { message, sheets } = error as SvmError & { sheets?: Sheets };
  return { kind: "fault", message, choices: error instanceof TableError ? error.choices : [], sheets };
}

/** Another sheet may be the way out of any fault in a workbook, so the fault lists them. */
export function amongSheets<T>(sheets: Sheets | undefined, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw Object.assign(error as Error, { sheets });
  }
}

function readSheet(sheet: Sheet, options: TableOptions, expected?: ExpectedKinds) {
  const decimal = options.decimal ?? (hasFractions(sheet) ? "." : undefined);
  return readFile(sheetText(sheet, decimal), { ...options, delimiter: ",", decimal }, expected);
}

/** Reads a text table or a workbook. `expected` is given for a table that is to meet an existing model. */
export async function tableOf({ content, options: { sheet, ...options } }: Source, expected?: ExpectedKinds) {
  checkLimit("bytes", content.size);
  const bytes = new Uint8Array(await content.arrayBuffer());
  const workbook = isZip(bytes) ? await readSheets(bytes) : undefined;
  if (workbook?.length === 0) throw invalid("The workbook is empty.");
  const chosen = workbook && (workbook.find(({ name }) => name === sheet) ?? fullestSheet(workbook));
  const sheets = chosen && { names: workbook.map(({ name }) => name), chosen: chosen.name };
  const { table, typed } = amongSheets(sheets, () =>
    chosen ? readSheet(chosen, options, expected) : readFile(bytes, options, expected),
  );
  const { columns, rows, dialect, skipped, notes, choices } = table;
  const reading: Reading = { dialect, skipped, notes, choices, sheets, encoding: options.encoding };
  return { table: { columns, points: rows }, reading, typed };
}

/** The file's value, if it starts as a JSON object does. One under a code fence or a comment is no table either. */
export async function jsonOf(content: Blob): Promise<Record<string, unknown> | undefined> {
  checkLimit("bytes", content.size);
  if (!/^\s*(?:(?:```|\/\/).*\n\s*)?{\s*["}]/.test(await content.slice(0, 1000).text())) return undefined;
  try {
    return JSON.parse(await content.text());
  } catch (error) {
    throw new SvmError("invalid-input", `The JSON is damaged. ${(error as Error).message}.`);
  }
}
