import type { Equation } from "../../../../../wasm/src/kernel-types.ts";
import { count, rounded } from "../../../ui/format.ts";

const MOST_TERMS = 21;

const digitsOf = (value: number, digits: string) =>
  [...String(value)].map((digit) => digits[Number(digit)]).join("");
export const subscript = (value: number) => digitsOf(value, "₀₁₂₃₄₅₆₇₈₉");
const power = (value: number) => (value > 1 ? digitsOf(value, "⁰¹²³⁴⁵⁶⁷⁸⁹") : "");

/** The terms in x₁ come first, from its highest power down, then those in x₂, and the constant last. */
function byVariable(a: readonly number[], b: readonly number[]): number {
  const differs = [...a, Infinity].findIndex((column, at) => column !== (b[at] ?? Infinity));
  return differs < 0 ? 0 : (a[differs] ?? Number.MAX_VALUE) - (b[differs] ?? Number.MAX_VALUE);
}

/** f multiplied out, such as "(8x₁² − 16x₁ + 6x₂² − 15)/9". A line may break only before a sign. */
export function polynomialText({ terms, denominator }: Equation, names: readonly string[]): string {
  const sorted = terms.toSorted((a, b) => byVariable(a.factors, b.factors));
  const shown =
    sorted.length > MOST_TERMS ? [...sorted.slice(0, MOST_TERMS - 2), ...sorted.slice(-1)] : sorted;
  const times = names.every((name) => /^[xz][₀-₉]+$/.test(name)) ? "" : "·";
  const pieces = shown.map(({ factors, coefficient }, at) => {
    const size = Math.abs(coefficient);
    const number = denominator ? String(Math.round(size * denominator)) : rounded(size, 4);
    const variables = [...new Set(factors)].map(
      (column) => names[column] + power(factors.filter((each) => each === column).length),
    );
    // 2e−5 would read as a product with e if a variable followed at once.
    const product = [...(number === "1" && factors.length ? [] : [number]), ...variables].join(
      number.includes("e") ? "·" : times,
    );
    return at ? `${coefficient < 0 ? "−" : "+"}\u00a0${product}` : `${coefficient < 0 ? "−" : ""}${product}`;
  });
  if (shown !== sorted) pieces.splice(-1, 0, `+\u00a0(${count(sorted.length - shown.length)} more terms)`);
  const sum = pieces.join(" ") || "0";
  if (!denominator || denominator === 1) return sum;
  return `${pieces.length > 1 ? `(${sum})` : sum}/${denominator}`;
}
