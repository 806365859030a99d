import { SvmError } from "../../../../wasm/src/error.ts";
import { checkLimit } from "../../../../wasm/src/table/limits.ts";
import {
  readTable,
  type Table,
  type TableChoice,
  TableError,
  type TableOptions,
} from "../../../../wasm/src/table/read-table.ts";

export interface Source {
  /** A file, or pasted text. */
  content: Blob;
  options: TableOptions;
}

/** Why a file was not read, and any options that would settle it. */
export interface Fault {
  kind: "fault";
  message: string;
  choices: readonly TableChoice[];
}

/** How a table was understood. */
export type Reading = Pick<Table, "dialect" | "skipped" | "notes">;

/** An error's own fields do not survive the way back from the worker, so a fault goes as a value. */
export function faultOf(error: unknown): Fault {
  if (!(error instanceof SvmError)) throw error;
  return { kind: "fault", message: error.message, choices: error instanceof TableError ? error.choices : [] };
}

export async function tableOf({ content, options }: Source) {
  checkLimit("bytes", content.size);
  const { columns, rows, dialect, skipped, notes } = readTable(await content.arrayBuffer(), options);
  return { table: { columns, points: rows }, reading: { dialect, skipped, notes } };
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
