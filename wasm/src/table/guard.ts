/**
 * A spreadsheet runs a cell that starts with = + - or @ as a formula, and an apostrophe in front prevents that.
 * A number such as -1,5 or -$5 is no formula, and nor is a sign alone.
 */
const NUMBER = "[-+]+[\\d.,'’ \\u00a0\\u2009\\u202f%\\p{Sc}]*(?:(?<=\\d)[eE][-+]?\\d+)?(?:$|[;\\t\\r\\n])";
const FORMULA = `(?=[' "]{0,99}(?!${NUMBER})[-=+@])`;

/**
 * A spreadsheet that expects another delimiter than the file's ignores its quotes, so a cell can also start
 * after a semicolon, a tab or a line break, and in a file that is not split at commas, after a comma.
 */
const unguarded = (more: string) => new RegExp(`(^|[;\\t\\r\\n]${more})${FORMULA}`, "gu");
const AMONG_COMMAS = unguarded("");
const AMONG_OTHERS = unguarded("|,(?![' ])");
const GUARDED = new RegExp(`(^|[;\\t\\r\\n])'${FORMULA}`, "gu");

export const guard = (text: string, delimiter = ",") =>
  text.replace(delimiter === "," ? AMONG_COMMAS : AMONG_OTHERS, "$1'");
export const unguard = (text: string) => (text.includes("'") ? text.replace(GUARDED, "$1") : text);
