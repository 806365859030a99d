// Weka's format: https://waikato.github.io/weka-wiki/formats_and_processing/arff_stable/
import { SvmError } from "../error.ts";
import { plainNumber } from "./cells.ts";
import { count, quote, TableError } from "./errors.ts";
import { checkLimit } from "./limits.ts";
import { distinctNames } from "./names.ts";
import type { Cell, ReadFile, SkippedLine } from "./types.ts";

interface Attribute {
  name: string;
  kind: "number" | "text";
  /** The value that a sparse row leaves out: 0, or the first label. */
  zero: string;
}

/** Quoted text, a comment, a brace or a bare word. Commas and spaces only part them. */
const TOKEN = /'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"|%.*|[{}'"]|[^\s,{}]+/g;
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

export const isArff = (text: string) =>
  /^[ \t]*@relation\s/im.test(text) && /^[ \t]*@attribute\s/im.test(text);

function tokensOf(text: string, line: number): string[] {
  const tokens: string[] = [];
  for (const [token] of text.matchAll(TOKEN)) {
    if (token === "'" || token === '"') throw new TableError(line, "a quote is not closed.");
    if (token[0] !== "%") checkLimit("values", tokens.push(token));
  }
  return tokens;
}

const unquote = (token: string) =>
  /^['"]/.test(token) ? token.slice(1, -1).replace(/\\(.)/g, (_, next) => ESCAPES[next] ?? next) : token;

function attributeOf([, token = "", type = "", firstLabel = ""]: string[], line: number): Attribute {
  const name = unquote(token).normalize();
  if (/^(?:numeric|real|integer)\b/i.test(type)) return { name, kind: "number", zero: "0" };
  if (/^(?:\{|string|date)$/i.test(type))
    return { name, kind: "text", zero: type === "{" ? firstLabel : "?" };
  const problem = `the attribute ${quote(name)} has the type ${quote(type)}.`;
  throw new TableError(line, `${problem} It must be numeric, string, date or a list of labels in braces.`);
}

/** A sparse row is {index value, …}, with indexes from 0. */
function expand(tokens: string[], attributes: readonly Attribute[], line: number): string[] {
  const row = attributes.map(({ zero }) => zero);
  if (tokens.at(-1) !== "}" || tokens.length % 2) {
    throw new TableError(line, "a sparse row is pairs of an index and a value, such as {0 1.5, 3 oak}.");
  }
  for (let at = 1; at < tokens.length - 1; at += 2) {
    if (!/^\d+$/.test(tokens[at]) || Number(tokens[at]) >= row.length) {
      throw new TableError(line, `${quote(tokens[at])} is not an index from 0 to ${row.length - 1}.`);
    }
    row[Number(tokens[at])] = tokens[at + 1];
  }
  return row;
}

function cellOf(token: string, { name, kind }: Attribute, line: number): Cell {
  if (token === "?") return null;
  const cell = kind === "text" ? unquote(token).normalize() : plainNumber(unquote(token));
  if (!Number.isNaN(cell)) return cell;
  const problem = `${quote(token)} in the column ${quote(name)} is not a finite number.`;
  throw new TableError(line, `${problem} Correct it, or write ? if it is missing.`);
}

export function readArff(text: string): ReadFile {
  const attributes: Attribute[] = [];
  const records: { line: number; tokens: string[] }[] = [];
  const skipped: SkippedLine[] = [];
  let weighted = false;
  let inData = false;
  text.split("\n").forEach((content, at) => {
    const line = at + 1;
    let tokens = tokensOf(content, line);
    if (!tokens.length) {
      if (inData && content.trim()) skipped.push({ line, text: content.trim(), reason: "comment" });
    } else if (inData) {
      if (tokens.length > 3 && tokens.at(-3) === "{") {
        weighted = true;
        tokens = tokens.slice(0, -3);
      }
      if (tokens[0] === "{") tokens = expand(tokens, attributes, line);
      if (tokens.length !== attributes.length) {
        const problem = `the row has ${count(tokens.length, "value")} for ${count(attributes.length, "attribute")}.`;
        throw new TableError(line, `${problem} Write ? for a missing one, and quote text with spaces in it.`);
      }
      checkLimit("values", records.push({ line, tokens }) * attributes.length);
    } else if (/^@attribute$/i.test(tokens[0]))
      checkLimit("columns", attributes.push(attributeOf(tokens, line)));
    else inData = /^@data$/i.test(tokens[0]);
  });
  if (!records.length) throw new SvmError("invalid-input", "The ARFF file has no rows under @data.");

  const notes = weighted ? ["The rows' weights, in braces, are not read."] : [];
  const columns = distinctNames(
    attributes.map(({ name }) => name),
    notes,
  );
  return {
    table: {
      columns,
      kinds: attributes.map(({ kind }) => kind),
      rows: records.map(({ line, tokens }) => tokens.map((token, at) => cellOf(token, attributes[at], line))),
      dialect: { format: "arff" },
      skipped,
      notes,
      choices: [],
    },
    typed: () => ({ grid: [columns, ...records.map(({ tokens }) => tokens.map(unquote))] }),
  };
}
