import { plainNumber } from "./cells.ts";
import { quote, TableError } from "./errors.ts";
import { checkLimit, tableLimits } from "./limits.ts";
import type { ReadFile, SkippedLine } from "./types.ts";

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
  const [label, ...pairs] = text.split(/\s+/, tableLimits.columns + 3);
  if (Number.isNaN(plainNumber(label))) {
    const problem = `a row in LIBSVM's format starts with one number, its label, not ${quote(label)}.`;
    throw new TableError(line, problem);
  }
  const query = /^qid:/i.test(pairs[0] ?? "") ? pairs.shift()?.slice(4) : undefined;
  const values: string[] = [];
  for (const pair of pairs) {
    const [, digits, value = ""] = /^(\d+):(.+)$/.exec(pair) ?? [];
    const index = Number(digits);
    if (Number.isNaN(plainNumber(value))) {
      throw new TableError(line, `${quote(pair)} is not an index and a finite number. Write it like 3:0.25.`);
    }
    checkLimit("columns", index + 1);
    if (index in values) throw new TableError(line, `index ${index} appears twice. Keep one of its values.`);
    values[index] = value;
  }
  return { label, query, values };
}

/** The columns are x1, x2, … (from x0 where the file has an index 0), then the label. What is left out is 0. */
export function readLibsvm(text: string): ReadFile {
  const sparse: ReturnType<typeof readLine>[] = [];
  const skipped: SkippedLine[] = [];
  let first = 1;
  let end = 0;
  text.split("\n").forEach((line, at) => {
    if (content(line)) {
      const row = readLine(content(line), at + 1);
      if (0 in row.values) first = 0;
      end = Math.max(end, row.values.length);
      checkLimit("values", sparse.push(row) * (end - first + 1));
    } else if (line.trim()) skipped.push({ line: at + 1, text: line.trim(), reason: "comment" });
  });
  const indexes = Array.from({ length: end - first }, (_, at) => at + first);
  const columns = [...indexes.map((index) => `x${index}`), "label"];
  const cellsOf = ({ label, values }: (typeof sparse)[0]) => [
    ...indexes.map((at) => values[at] ?? "0"),
    label,
  ];
  const ranked = sparse.some(({ query }) => query !== undefined);
  const withQuery = (query: string, cells: string[]) => (ranked ? [query, ...cells] : cells);
  return {
    table: {
      columns,
      kinds: columns.map(() => "number"),
      rows: sparse.map((row) => cellsOf(row).map((cell) => (cell === "0" ? 0 : plainNumber(cell)))),
      dialect: { format: "libsvm" },
      skipped,
      notes: ranked ? ["“qid” groups rows for ranking. It is no predictor, and is left out."] : [],
      choices: [],
    },
    typed: () => ({
      grid: [withQuery("qid", columns), ...sparse.map((row) => withQuery(row.query ?? "", cellsOf(row)))],
    }),
  };
}
