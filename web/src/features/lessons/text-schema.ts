import temml from "temml";
import * as v from "valibot";
import { runsOf } from "./markup.ts";

export const LESSON_LIMITS = {
  text: 2000,
  paragraphs: 20,
  fits: 12,
  choices: 12,
  cells: 1_000_000,
  bytes: 32 * 2 ** 20,
};

/** Macros, and the column count of `alignat`, let a short formula take any amount of time and memory. */
const UNBOUNDED_TEX =
  /\\([egx]?def|(future)?let|(new|renew|provide)command)(?![a-z])|\\begin(?!\s*\{[a-z]+(?<!at)\*?\})/i;

function texFault(text: string): string | undefined {
  for (const [kind, tex] of runsOf(text)) {
    if (kind !== "math" && kind !== "display") continue;
    if (UNBOUNDED_TEX.test(tex))
      return "The formula defines a macro or uses alignat, and a lesson may do neither";
    try {
      temml.__renderToMathMLTree(tex, { displayMode: kind === "display", throwOnError: true, trust: false });
    } catch (error) {
      return `The formula “${tex.slice(0, 40)}” cannot be typeset: ${(error as Error).message.trim()}`;
    }
  }
  // In JSON, \theta, \frac, \beta and \rho begin with a control character.
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it looks for.
  return /[\t\f\x08\r]/.test(text) ? "In JSON, each backslash of a formula is written twice" : undefined;
}

export const titleSchema = v.pipe(v.string(), v.nonEmpty("A title cannot be empty"), v.maxLength(120));

/** A paragraph whose formulas can be typeset. */
export const textSchema = v.pipe(
  v.string(),
  v.maxLength(LESSON_LIMITS.text),
  v.check(
    (input) => !texFault(input),
    ({ input }) => texFault(input) as string,
  ),
);

export const marksSchema = v.pipe(v.number(), v.minValue(0, "Marks cannot be negative"), v.maxValue(1000));
