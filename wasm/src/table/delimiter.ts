import { isNumber, isWord } from "./cells.ts";
import { commonWidth, isSpaces, split } from "./split.ts";
import type { Delimiter } from "./types.ts";

/** From the least likely to turn up inside a cell to the most. */
export const DELIMITERS: readonly Delimiter[] = ["\t", ";", "|", ",", "  ", " "];

const SAMPLE_LINES = 200;
const SAMPLE_CHARACTERS = 500_000;

/** The first lines that are neither empty nor comments. */
export function sampleLines(text: string): string[] {
  const lines = text.slice(0, SAMPLE_CHARACTERS).split("\n");
  if (text.length > SAMPLE_CHARACTERS && lines.length > 1) lines.pop();
  const filled = lines.filter((line) => line.trim());
  const plain = filled.filter((line) => !line.startsWith("#"));
  return (plain.length > 1 ? plain : filled).slice(0, SAMPLE_LINES);
}

/**
 * Rewards rows of equal length whose cells are numbers. Equal length alone cannot choose: "1,5;2,5" splits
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

  const likelier = DELIMITERS.slice(0, DELIMITERS.indexOf(delimiter));
  let total = 0;
  for (const { cells } of rows) {
    const words = cells.filter(isWord);
    const numbers = cells.filter(isNumber).length;
    const unsplit = words.some((word) => likelier.some((other) => word.includes(other)));
    total += (0.1 + numbers / (numbers + words.length || 1)) * (unsplit ? 0.25 : 1);
  }
  return isSpaces(delimiter) && sample.includes("\t") ? total / 2 : total;
}

/** `undefined` for a table of one column. */
export function guessDelimiter(sample: readonly string[]): Delimiter | undefined {
  const text = sample.join("\n");
  const scores = DELIMITERS.map((delimiter) => score(text, delimiter));
  const best = Math.max(...scores);
  return best > 0 ? DELIMITERS[scores.indexOf(best)] : undefined;
}
