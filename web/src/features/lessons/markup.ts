export type Kind = "plain" | "display" | "math" | "strong" | "code";
/** `tail` is the punctuation after a formula, which must not start a line. */
export type Run = readonly [kind: Kind, text: string, tail?: string];

const MARKS =
  /\\\$|\$\$(?<display>[^$]+)\$\$|\$(?<math>[^$]+)\$(?<tail>[.,:;?!)]*)|\*\*(?<strong>[^*]+)\*\*|`(?<code>[^`]+)`/g;
const MARKED = ["display", "math", "strong", "code"] as const;

/** A line break before the rest of a command that starts with n, unless it follows the `\\` that ends a row. */
const BROKEN_COMMAND =
  /(?<!\\\\ *)\n(?=(?:u|abla|eq|eg|ot|otin|[lg]eq|mid|olimits)(?![a-zA-Z])|e(?![a-zA-Z^_(]))/g;

/** JSON reads `\nu` as a line break and a u. A formula that ends in a line break is laid out in lines on purpose. */
const mended = (tex: string) => (/\n *$/.test(tex) ? tex : tex.replace(BROKEN_COMMAND, "\\n"));

/** Cuts a lesson's text at `$$…$$`, `$…$`, `**…**` and backticks. `\$` is a dollar sign; nothing else has a meaning. */
export function runsOf(text: string): Run[] {
  const runs: Run[] = [];
  let at = 0;
  for (const { groups = {}, index, 0: whole } of text.matchAll(MARKS)) {
    const kind = MARKED.find((name) => groups[name]);
    const inner = groups.strong ?? groups.code ?? mended(groups.display ?? groups.math ?? "");
    runs.push(["plain", text.slice(at, index)], kind ? [kind, inner, groups.tail] : ["plain", "$"]);
    at = index + whole.length;
  }
  return [...runs, ["plain", text.slice(at)]];
}
