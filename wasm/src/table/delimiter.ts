import { isNumber, isWord } from "./cells.ts";
import { TableError } from "./errors.ts";
import { commonWidth, isSpaces, split } from "./split.ts";
import { DELIMITER_NAMES, type Delimiter } from "./types.ts";

/** From the least likely to turn up inside a cell to the most. */
export const DELIMITERS: readonly Delimiter[] = ["\t", ";", "|", ",", "  ", " "];

const SAMPLE_LINES = 200;
const SAMPLE_CHARACTERS = 500_000;

/** The first lines that are neither empty nor comments. */
export function sampleLines(text: string): string[] {
  // In a very wide table, a few lines are more than the usual sample.
  const firstLines =
    text
      .slice(0, 8 * SAMPLE_CHARACTERS)
      .split("\n", 5)
      .join("\n").length + 1;
  const size = Math.max(SAMPLE_CHARACTERS, firstLines);
  const lines = text.slice(0, size).split("\n");
  if (text.length > size && lines.length > 1) lines.pop();
  const filled = lines.filter((line) => line.trim());
  const plain = filled.filter((line) => !line.startsWith("#"));
  return (plain.length > 1 ? plain : filled).slice(0, SAMPLE_LINES);
}

/**
 * Rewards rows of equal length whose cells are numbers, under a header of that length.
 * Equal length alone cannot choose: "1,5;2,5" splits
 * as evenly at its commas as at its semicolon, but leaves "5;2", with a likelier delimiter inside it.
 */
function score(sample: string, delimiter: Delimiter): number {
  const { lines } = split(sample, delimiter);
  const width = commonWidth(lines, 2);
  const rows = lines.filter(({ cells }) => cells.length === width);
  const below = lines.slice(lines.indexOf(rows[0]));
  if (width === 0 || below.filter(({ cells }) => cells.length > 1).length * 2 < below.length) return 0;
  if (isSpaces(delimiter) && !sample.includes('" "') && !rows.some(({ cells }) => cells.some(isNumber)))
    return 0;

  const weights = rows.map(({ cells }) => {
    const numbers = cells.filter(isNumber).length;
    return 0.1 + numbers / (numbers + cells.filter(isWord).length || 1);
  });
  const holding = (text: string) =>
    rows.filter(({ cells }) => cells.some((cell) => cell.includes(text) && isWord(cell)));
  const likelier = [...DELIMITERS.slice(0, DELIMITERS.indexOf(delimiter)), "  ", ' "'];
  const unsplit = likelier.some((other) => holding(other).length > 0.6 * rows.length);
  const top = lines.slice(
    0,
    lines.findIndex(({ cells }) => cells.length === width && cells.some(isNumber)),
  );
  const headed = top.some(({ cells }) => cells.length === width || (cells.length === width - 1 && width > 2));
  const torn = lines.some(({ cells }) => cells.some((cell) => cell.split('"').length % 2 === 0));
  const mixed = isSpaces(delimiter) && sample.includes("\t");
  const total = weights.reduce((sum, weight) => sum + weight) * (rows.length / below.length);
  return total * (unsplit ? 0.25 : 1) * (torn ? 0.25 : 1) * (headed ? 3 : 1) * (mixed ? 0.5 : 1);
}

/** Whether a delimiter gives every line the same cells, and how many digits it leaves in numbers. */
function fitOf(sample: string, delimiter: Delimiter) {
  const { lines, fault } = split(sample, delimiter);
  const width = lines[0]?.cells.length;
  const even = !fault && width > 1 && lines.every(({ cells }) => cells.length === width);
  const numbers = lines.flatMap(({ cells }) => cells.filter(isNumber));
  return { delimiter, even, digits: numbers.join("").replace(/\D/g, "").length };
}

/**
 * A few rows with no header give a score little to go on. A rival that splits every line evenly, and makes
 * numbers of more of the digits, wins if it is the likelier mark. Else only the user can tell:
 * "1,5 a" may be 1.5 and a, or 1 and "5 a".
 */
function againstRivals(sample: string, best: Delimiter): Delimiter {
  const own = fitOf(sample, best);
  if (own.even && own.digits > 0 && best !== ",") return best;
  const isLikelier = (other: Delimiter) => DELIMITERS.indexOf(other) < DELIMITERS.indexOf(best);
  const [rival] = DELIMITERS.filter((other) => other !== best && !(isSpaces(other) && isSpaces(best)))
    .map((other) => fitOf(sample, other))
    .filter(({ even, digits }) => even && digits > 0)
    .filter(
      ({ delimiter, digits }) =>
        digits > own.digits || (digits === own.digits && !own.even && isLikelier(delimiter)),
    )
    .sort((a, b) => b.digits - a.digits);
  if (!rival) return best;
  if (isLikelier(rival.delimiter)) return rival.delimiter;
  const both = [best, rival.delimiter];
  const names = both.map((delimiter) => DELIMITER_NAMES[delimiter]);
  throw new TableError(
    1,
    `the cells could be split at ${names.join(" or at ")}. Say which, with the delimiter option.`,
    both.map((delimiter, at) => ({ label: `Split at ${names[at]}`, options: { delimiter } })),
  );
}

/** `undefined` for a table of one column. */
export function guessDelimiter(sample: readonly string[]): Delimiter | undefined {
  const text = sample.join("\n");
  const scores = DELIMITERS.map((delimiter) => score(text, delimiter));
  const best = Math.max(...scores);
  return best > 0 ? againstRivals(text, DELIMITERS[scores.indexOf(best)]) : undefined;
}
