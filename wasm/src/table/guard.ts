/**
 * A spreadsheet runs text that starts with = + - or @ as a formula, and turns "01" or "1-2" into a number or
 * a date. An apostrophe in front prevents both. Where its delimiter is the semicolon, a spreadsheet ignores
 * our quotes, so what follows a semicolon, a tab or a line break can start a cell too.
 */
const START = "(^|[;\\t\\r\\n])";
const ACTIVE = "(?=[' \"]*(?:[-=+@]|\\d[-+\\d.,:/eE]*$))";
const UNGUARDED = new RegExp(`${START}${ACTIVE}`, "g");
const GUARDED = new RegExp(`${START}'${ACTIVE}`, "g");

export const guard = (text: string) => text.replace(UNGUARDED, "$1'");
export const unguard = (text: string) => (text.includes("'") ? text.replace(GUARDED, "$1") : text);
