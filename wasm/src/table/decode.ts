import { SvmError } from "../error.ts";
import { TableError } from "./errors.ts";
import { checkLimit, checkLineLimit } from "./limits.ts";

const SAVE_AS = "Save it as “CSV UTF-8”, or copy its cells and paste them.";
const CR = 13;
const LF = 10;

/** First bytes, which serve only to tell the user what the refused file is. */
const SIGNATURES: [number[], string][] = [
  [[0x50, 0x4b, 0x03, 0x04], `a workbook (.xlsx, .ods) or a zip archive, not a text table. ${SAVE_AS}`],
  [[0xd0, 0xcf, 0x11, 0xe0], `an Excel workbook (.xls), not a text table. ${SAVE_AS}`],
  [[0x1f, 0x8b], "compressed (.gz, .rds, .RData). Unpack it, or write the table with R's write.csv."],
  [[0xff, 0xfe], `encoded as UTF-16 (“Unicode text”), not as UTF-8. ${SAVE_AS}`],
  [[0xfe, 0xff], `encoded as UTF-16 (“Unicode text”), not as UTF-8. ${SAVE_AS}`],
];

function utf8(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** The decoder does not say where it failed. No UTF-8 character spans two lines, so each can be tried alone. */
function firstBadLine(bytes: Uint8Array): number {
  let line = 1;
  let start = 0;
  let ascii = true;
  for (let at = 0; at < bytes.length; at++) {
    if (bytes[at] > 127) ascii = false;
    if (bytes[at] !== CR && bytes[at] !== LF) continue;
    if (!ascii && utf8(bytes.subarray(start, at)) === undefined) break;
    if (bytes[at] === CR || bytes[at - 1] !== CR) checkLimit("lines", line++);
    start = at + 1;
    ascii = true;
  }
  return line;
}

function bytesToText(bytes: Uint8Array): string {
  const known = SIGNATURES.find(([start]) => start.every((byte, at) => bytes[at] === byte));
  if (known) throw new SvmError("invalid-input", `The file is ${known[1]}`);
  const text = utf8(bytes);
  if (text !== undefined) return text;
  throw new TableError(firstBadLine(bytes), `the file's encoding is not UTF-8. ${SAVE_AS}`);
}

/** The file's text, with every line ending as "\n". */
export function decode(source: Uint8Array | ArrayBuffer | string): string {
  const input = source instanceof ArrayBuffer ? new Uint8Array(source) : source;
  if (typeof input !== "string" && !ArrayBuffer.isView(input)) {
    throw new SvmError("invalid-input", "readTable takes a file's bytes (a Uint8Array) or its text.");
  }
  checkLimit("bytes", input.length);
  const text = (typeof input === "string" ? input : bytesToText(input)).replace(/\r\n?/g, "\n");
  checkLineLimit(text);
  const zero = text.indexOf("\0");
  if (zero >= 0) {
    const line = text.slice(0, zero).split("\n").length;
    throw new TableError(line, `a zero byte shows that the file is binary or UTF-16, not UTF-8. ${SAVE_AS}`);
  }
  return text.replace(/^\ufeff/, "");
}
