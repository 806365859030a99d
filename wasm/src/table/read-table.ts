import { SvmError } from "../error.ts";
import { isArff, readArff } from "./arff.ts";
import { decode } from "./decode.ts";
import { readDelimited } from "./delimited.ts";
import { sampleLines } from "./delimiter.ts";
import { refuseMarkup, refuseScript } from "./foreign.ts";
import { isLibsvm, readLibsvm } from "./libsvm.ts";
import { checkLimit, tableLimits } from "./limits.ts";
import { checkOptions } from "./options.ts";
import type { ExpectedKinds, ReadFile, Table, TableOptions, TableSource } from "./types.ts";

export { TableError } from "./errors.ts";
export { tableLimits } from "./limits.ts";
export type {
  Cell,
  Decimal,
  Delimiter,
  Dialect,
  SkippedLine,
  Table,
  TableChoice,
  TableOptions,
} from "./types.ts";

/** A file's table, and the way back to its cells as they were typed. */
export function readFile(source: TableSource, options: TableOptions, expected?: ExpectedKinds): ReadFile {
  checkOptions(options);
  const original = decode(source, options.encoding);
  const text = original.replace(/\r\n?/g, "\n");
  checkLimit("lines", text.slice(0, -1).split("\n", tableLimits.lines + 1).length);
  if (!text.trim()) throw new SvmError("invalid-input", "The file is empty.");
  refuseMarkup(text);
  if (!options.delimiter) {
    if (isArff(text)) return readArff(text);
    const sample = sampleLines(text);
    if (isLibsvm(sample)) return readLibsvm(text);
    refuseScript(sample);
  }
  const { table, ...places } = readDelimited(text, options, expected);
  return { table, typed: () => ({ text: original, ...places }) };
}

/** Reads a user's file, or pasted text. What is ambiguous throws a `TableError`, and is never guessed at. */
export const readTable = (source: TableSource, options: TableOptions = {}): Table =>
  readFile(source, options).table;
