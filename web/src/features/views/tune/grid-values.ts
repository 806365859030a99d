import * as v from "valibot";
import { setting } from "../../../scene/settings.ts";

export type Axis = "cost" | "nu" | "gamma" | "degree";

/** The options that one cell of the map sets. */
export type Cell = Partial<Record<Axis, number>>;

export const SYMBOLS: Record<Axis, string> = { cost: "C", nu: "ν", gamma: "γ", degree: "degree" };

const RULES: Record<Axis, string> = {
  cost: "a number above 0",
  gamma: "a number above 0",
  nu: "a number above 0 and at most 1",
  degree: "a whole number from 0 to 100",
};

/** A map with more columns or rows than this could not be read. */
const MOST_VALUES = 21;

/** A number, a range of whole numbers such as 2:5, or a power of either, such as 2^-3 or 10^(-2:2), as in R. */
function valuesOf(word: string): number[] {
  const [, base, exponents] = word.match(/^(.+)\^\(?(.+?)\)?$/) ?? [];
  if (base) return valuesOf(exponents).map((exponent) => Number((Number(base) ** exponent).toPrecision(12)));
  const [, from, to] = (word.match(/^(-?\d+):(-?\d+)$/) ?? []).map(Number);
  if (from === undefined) return [Number(word)];
  return Array.from(
    { length: Math.min(MOST_VALUES, Math.abs(to - from)) + 1 },
    (_, at) => Math.min(from, to) + at,
  );
}

/** The values that a visitor has typed for one axis of the grid, ascending, or else what is wrong with them. */
export function readValues(axis: Axis, text: string): number[] | string {
  if (/\d,0\d\d\b/.test(text)) return "Write thousands without a comma, which parts one value from the next.";
  const words = text
    .replaceAll("−", "-")
    .split(/[\s,;]+/)
    .filter(Boolean);
  const usable = (value: number) => Number.isFinite(value) && v.is(setting(axis).schema, value);
  const wrong = words.find((word) => !valuesOf(word).every(usable));
  if (wrong) return `${SYMBOLS[axis]} must be ${RULES[axis]}, which “${wrong.slice(0, 30)}” is not.`;
  const values = [...new Set(words.flatMap(valuesOf))].sort((a, b) => a - b);
  return values.length > MOST_VALUES ? `${SYMBOLS[axis]} can have at most ${MOST_VALUES} values.` : values;
}
