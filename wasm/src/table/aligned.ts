import { isNumber } from "./cells.ts";
import { tableLimits } from "./limits.ts";
import type { Line } from "./types.ts";

/**
 * Cuts text at the places that are blank on every line. Only that can split what R prints, where one space
 * stands both inside "Mazda RX4" and between it and the next cell. Gives `undefined` unless the text is
 * such a grid, with every cell filled but the corner above the row names.
 */
export function splitAligned(text: string): Line[] | undefined {
  if (/["\t]/.test(text)) return undefined;
  const rows = text.split("\n").flatMap((row, at) => (row.trim() ? [{ number: at + 1, row }] : []));
  const inked = new Uint8Array(rows.reduce((most, { row }) => Math.max(most, row.length), 0) + 1);
  for (const { row } of rows) for (let at = 0; at < row.length; at++) if (row[at] !== " ") inked[at] = 1;
  const starts: number[] = [];
  for (let at = 0; at < inked.length; at++) if (inked[at] && !inked[at - 1]) starts.push(at);
  if (starts.length < 2 || starts.length * rows.length > tableLimits.values) return undefined;

  const lines = rows.map(({ number, row }) => ({
    number,
    cells: starts.map((start, column) => row.slice(start, starts[column + 1]).trim()),
  }));
  // A wide gap or two numbers in one cell mean that the columns do not line up after all.
  const isWhole = (cell: string) =>
    cell !== "" && !cell.includes("  ") && cell.split(" ").filter(isNumber).length < 2;
  return lines.every(({ cells }, at) => cells.slice(at ? 0 : 1).every(isWhole)) ? lines : undefined;
}
