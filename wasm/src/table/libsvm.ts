import { toNumber } from "./cells.ts";
import { quote, TableError } from "./errors.ts";
import { checkLimit, tableLimits } from "./limits.ts";
import type { Table } from "./types.ts";

const START = /^[-+−]?[\d.,]+(?:e[-+]?\d+)?\s+(?:0|[1-9]\d*|qid):[^\s:,;]+(?:\s+\d+:|$)/i;

const content = (line: string) => line.split("#", 1)[0].trim();

/** A line is a label and then index:value pairs. A row of zeros is a label alone. "12:30" alone is a time. */
export function isLibsvm(sample: readonly string[]): boolean {
  const rows = sample.map(content).filter((line) => /\s/.test(line));
  const sparse = rows.filter((line) => START.test(line));
  if (sparse.every((line) => /^\S+\s+\d\d?:[0-5]\d$/.test(line))) return false;
  return sparse.length * 2 > rows.length && (sparse[0] === rows[0] || /\s\d+:\S+\s+\d+:/.test(sparse[0]));
}

function readLine(text: string, line: number) {
  const [first, ...pairs] = text.split(/\s+/, tableLimits.columns + 2);
  checkLimit("columns", pairs.length);
  const number = (cell: string) => (cell.includes(",") ? Number.NaN : toNumber(cell, "."));
  const label = number(first);
  if (!Number.isFinite(label)) {
    throw new TableError(
      line,
      `a row in LIBSVM's format starts with one number, its label, not ${quote(first)}.`,
    );
  }
  const row: number[] = [];
  for (const pair of pairs) {
    const [, digits, cell = ""] = /^(\d+):(.+)$/.exec(pair) ?? [];
    const index = Number(digits);
    const value = number(cell);
    if (!Number.isFinite(value)) {
      throw new TableError(line, `${quote(pair)} is not an index and a finite number. Write it like 3:0.25.`);
    }
    checkLimit("columns", index + 1);
    if (index in row) throw new TableError(line, `index ${index} appears twice. Keep one of its values.`);
    row[index] = value;
  }
  return { label, row };
}

/** The columns are x1, x2, … (from x0 where the file has an index 0), then the label. What is left out is 0. */
export function readLibsvm(text: string): Table {
  const sparse: ReturnType<typeof readLine>[] = [];
  const skipped: Table["skipped"] = [];
  let first = 1;
  let end = 0;
  text.split("\n").forEach((line, at) => {
    if (content(line)) {
      const { label, row } = readLine(content(line), at + 1);
      sparse.push({ label, row });
      if (0 in row) first = 0;
      end = Math.max(end, row.length);
      checkLimit("values", sparse.length * (end - first + 1));
    } else if (line.trim()) skipped.push({ line: at + 1, text: line.trim(), reason: "comment" });
  });
  const indexes = Array.from({ length: end - first }, (_, at) => at + first);
  const columns = [...indexes.map((index) => `x${index}`), "label"];
  return {
    columns,
    kinds: columns.map(() => "number"),
    rows: sparse.map(({ label, row }) => [...indexes.map((index) => row[index] ?? 0), label]),
    dialect: { format: "libsvm" },
    skipped,
    notes: [],
  };
}
