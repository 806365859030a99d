import { SvmError } from "../error.ts";
import { TableError } from "./errors.ts";
import { refuseBinary } from "./foreign.ts";
import { checkLimit } from "./limits.ts";
import { ENCODING_NAMES, type TableSource } from "./types.ts";

/** Nothing in a file tells its encoding for certain, so the user is asked, and sees the result. */
function wrongEncoding(before: string, problem: string, tried: string): TableError {
  const choices = Object.entries(ENCODING_NAMES)
    .filter(([encoding]) => encoding !== tried)
    .map(([encoding, label]) => ({ label, options: { encoding } }));
  const advice = "Say which it is, with the encoding option. Or save the file as “CSV UTF-8”.";
  return new TableError(before.split(/\r\n?|\n/, 1e6).length, `${problem} ${advice}`, choices);
}

function bytesToText(bytes: Uint8Array, encoding: string): string {
  refuseBinary(bytes);
  const decoded = (fatal: boolean) => new TextDecoder(encoding, { fatal }).decode(bytes);
  try {
    return decoded(true);
  } catch {
    const name = ENCODING_NAMES[encoding] ?? encoding;
    const hint = bytes[0] + bytes[1] === 0xff + 0xfe ? " It starts as UTF-16 does." : "";
    // The decoder does not say where it failed, but marks the place when it is told to go on.
    const [before] = decoded(false).split("\ufffd", 1);
    throw wrongEncoding(before, `the file's encoding is not ${name}.${hint}`, encoding);
  }
}

/** The file's text, with its own line endings. */
export function decode(source: TableSource, encoding = "utf-8"): string {
  const input = source instanceof ArrayBuffer ? new Uint8Array(source) : source;
  if (typeof input !== "string" && !ArrayBuffer.isView(input)) {
    throw new SvmError("invalid-input", "readTable takes a file's bytes (a Uint8Array) or its text.");
  }
  checkLimit("bytes", input.length);
  const text = typeof input === "string" ? input : bytesToText(input, encoding);
  const zero = text.indexOf("\0");
  if (zero >= 0) {
    const problem = "a zero byte shows that the file is not text, or has another encoding, such as UTF-16.";
    throw wrongEncoding(text.slice(0, zero), problem, encoding);
  }
  return text.replace(/^\ufeff/, "");
}
