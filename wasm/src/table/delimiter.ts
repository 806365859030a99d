import { isNumber, isWord } from "./cells.ts";
import { TableError } from "./errors.ts";
import { commonWidth, isSpaces, split } from "./split.ts";
import { DELIMITER_NAMES, type Delimiter, type Line } from "./types.ts";

/** From the least likely to turn up inside a cell to the most. */
export const DELIMITERS: readonly Delimiter[] = ["\t", ";", "|", ",", "  ", " "];

const SAMPLE = { lines: 200, characters: 500_000, fewestLines: 5 };

/** The first lines that are neither empty nor comments. A very wide table gives fewer of them. */
export function sampleLines(text: string): string[] {
  const filled = text.split("\n", 100 * SAMPLE.lines).filter((line) => line.trim());
  const plain = filled.filter((line) => !line.startsWith("#"));
  const lines = (plain.length > 1 ? plain : filled).slice(0, SAMPLE.lines);
  let size = 0;
  return lines
    .map((line) => line.slice(0, 2 * SAMPLE.characters))
    .filter((line, at) => {
      size += line.length;
      return at < SAMPLE.fewestLines || size < SAMPLE.characters;
    });
}

const isLikelier = (one: Delimiter, other: Delimiter) => DELIMITERS.indexOf(one) < DELIMITERS.indexOf(other);

/**
 * How much the lines look like a table: rows of equal length whose cells are numbers, under a header of that length.
 * Equal length alone cannot choose, since "1,5;2,5" splits as evenly at its commas as at its semicolon.
 */
function scoreOf(sample: string, delimiter: Delimiter, lines: readonly Line[]): number {
  const width = commonWidth(lines, 2);
  const rows = lines.filter(({ cells }) => cells.length === width);
  const below = lines.slice(lines.indexOf(rows[0]));
  if (width === 0 || below.filter(({ cells }) => cells.length > 1).length * 2 < below.length) return 0;
  const firstData = rows.find(({ cells }) => cells.some(isNumber));
  // Words with spaces between them are one cell, unless R has put quotes round each.
  if (isSpaces(delimiter) && !firstData && !sample.includes('" "')) return 0;

  let score = 0;
  for (const { cells } of rows) {
    const numbers = cells.filter(isNumber).length;
    score += 0.1 + numbers / (numbers + cells.filter(isWord).length || 1);
  }
  score *= rows.length / below.length;

  const inMostRows = (text: string) =>
    rows.filter(({ cells }) => cells.some((cell) => cell.includes(text) && isWord(cell))).length >
    0.6 * rows.length;
  // A wrong split leaves the true delimiter inside cells, as in "5;2", or cuts a quoted cell in two.
  if ([...DELIMITERS.filter((other) => isLikelier(other, delimiter)), "  ", ' "'].some(inMostRows))
    score /= 4;
  if (lines.some(({ cells }) => cells.some((cell) => cell.split('"').length % 2 === 0))) score /= 4;
  // Tabs count as spaces too, and would otherwise tie with them.
  if (isSpaces(delimiter) && sample.includes("\t")) score /= 2;
  // R's write.table gives the header one cell fewer than the rows.
  const isHeader = ({ cells }: Line) => cells.length === width || (cells.length === width - 1 && width > 2);
  return lines.slice(0, lines.indexOf(firstData as Line)).some(isHeader) ? 3 * score : score;
}

/** The sample split at one delimiter: its score, whether all lines have as many cells, and how many digits are in numbers. */
function trial(sample: string, delimiter: Delimiter) {
  const { lines, fault } = split(sample, delimiter);
  const width = lines[0]?.cells.length;
  const even = !fault && width > 1 && lines.every(({ cells }) => cells.length === width);
  const numbers = lines.flatMap(({ cells }) => cells.filter(isNumber));
  return {
    delimiter,
    score: scoreOf(sample, delimiter, lines),
    even,
    digits: numbers.join("").replace(/\D/g, "").length,
  };
}

/** `undefined` for a table of one column. */
export function guessDelimiter(sample: readonly string[]): Delimiter | undefined {
  const trials = DELIMITERS.map((delimiter) => trial(sample.join("\n"), delimiter));
  const best = trials.reduce((leader, next) => (next.score > leader.score ? next : leader));
  if (!best.score) return undefined;
  const own = best.delimiter;
  if (best.even && best.digits > 0 && own !== ",") return own;

  // A few rows with no header give a score little to go on. So look for a rival that splits every line evenly,
  // and makes numbers of more of the digits.
  const [rival] = trials
    .filter(({ delimiter, even, digits }) => even && digits > 0 && !(isSpaces(delimiter) && isSpaces(own)))
    .filter(
      ({ delimiter, digits }) =>
        digits > best.digits || (digits === best.digits && !best.even && isLikelier(delimiter, own)),
    )
    .sort((a, b) => b.digits - a.digits);
  if (!rival) return own;
  if (isLikelier(rival.delimiter, own)) return rival.delimiter;
  // Only the user can tell whether "1,5 a" is 1.5 and a, or 1 and "5 a".
  const both = [own, rival.delimiter];
  const names = both.map((delimiter) => DELIMITER_NAMES[delimiter]);
  throw new TableError(
    1,
    `the cells could be split at ${names.join(" or at ")}. Say which, with the delimiter option.`,
    both.map((delimiter, at) => ({ label: `Split at ${names[at]}`, options: { delimiter } })),
  );
}
