import Papa from "papaparse";
import { TableError } from "./errors.ts";
import { checkLimit } from "./limits.ts";
import type { Delimiter, Line } from "./types.ts";

/** Parsing by chunks bounds the work done before a fault or a limit is noticed. No row may be longer. */
const CHUNK = 2 ** 22;
const INVISIBLE = /[\u200b\u2060\ufeff]/g;

export const isSpaces = (delimiter: Delimiter) => delimiter.startsWith(" ");

/**
 * Papa Parse wants one character between cells, and nothing between that and an opening quote.
 * What is inside a quoted cell is passed over.
 */
function tidy(text: string, delimiter: Delimiter, escapeChar: string): string {
  const inner = escapeChar === '"' ? '""' : '(?<=\\\\)"';
  const quoted = `"[^"]*(?:${inner}[^"]*){0,999}"`;
  if (!isSpaces(delimiter)) {
    if (!text.includes(' "') && !text.includes('" ')) return text;
    return text.replace(new RegExp(`(?<![^${delimiter}\\n]) *(${quoted}) *`, "g"), "$1");
  }
  const gap = delimiter === " " ? /[ \t\u00a0]+/g : /[ \t\u00a0]{2,}/g;
  const close = (part: string) => part.replace(gap, "\t").replace(/[ \t]\n[ \t]?|\n[ \t]/g, "\n");
  const parts = text.replace(/^[ \t\u00a0]+/, "").split(new RegExp(`(?<!\\S)(${quoted})`));
  return parts.map((part, at) => (at % 2 ? part : close(part))).join("");
}

function parse(text: string, delimiter: Delimiter, escapeChar: string) {
  const records: Line[] = [];
  let number = 1;
  let values = 0;
  let fault: TableError | undefined;
  const hasQuotes = text.includes('"');
  const tidied = tidy(`${text.replace(INVISIBLE, "")}\n`, delimiter, escapeChar);

  const chunk = ({ data, errors }: Papa.ParseResult<string[]>, parser: Papa.Parser) => {
    for (const cells of data.slice(0, errors[0]?.row)) {
      records.push({ number: number++, cells });
      values += cells.length;
      checkLimit("values", values);
      for (let at = 0; at < cells.length; at++) {
        if (hasQuotes && cells[at].includes("\n")) number += cells[at].split("\n").length - 1;
        cells[at] = cells[at].trim();
      }
    }
    if (errors.length > 0) {
      fault = new TableError(number, 'a quoted cell is not closed properly. Write a quote inside it as "".');
    } else if (data.length === 0 && tidied.length > CHUNK) {
      fault = new TableError(number, "the row runs on for millions of characters. Is a quote left open?");
    }
    if (fault) parser.abort();
  };
  const config = { delimiter: isSpaces(delimiter) ? "\t" : delimiter, newline: "\n", escapeChar };
  // Papa Parse's types allow `chunk` only for files, though it streams a string in the same way.
  Papa.parse(tidied, { ...config, chunkSize: CHUNK, chunk } as Papa.ParseConfig);
  return { records, lines: records.filter(({ cells }) => cells.some(Boolean)), fault };
}

/** Every record as trimmed cells, up to the first fault, and as `lines` those that hold anything. */
export function split(
  text: string,
  delimiter: Delimiter,
): { records: Line[]; lines: Line[]; fault?: TableError } {
  const standard = parse(text, delimiter, '"');
  if (!standard.fault || !text.includes('\\"')) return standard;
  // R's write.table puts a backslash before a quote, where spreadsheets double it.
  const escaped = parse(text, delimiter, "\\");
  return (escaped.fault?.line ?? Infinity) > standard.fault.line ? escaped : standard;
}

/** The commonest number of cells, from `least` up, or 0. A tie goes to the later lines: titles come first. */
export function commonWidth(lines: readonly Line[], least: number): number {
  const tally = new Map<number, number>();
  let best = 0;
  for (const { cells } of lines) {
    if (cells.length < least) continue;
    const times = (tally.get(cells.length) ?? 0) + 1;
    tally.set(cells.length, times);
    if (times >= (tally.get(best) ?? 0)) best = cells.length;
  }
  return best;
}
