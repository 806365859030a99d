export type Kind = "plain" | "display" | "math" | "strong" | "code";
/** `tail` is the punctuation after a formula, which must not start a line. */
export type Run = readonly [kind: Kind, text: string, tail?: string];

const MARKS =
  /\\\$|\$\$(?<display>[^$]+)\$\$|\$(?<math>[^$]+)\$(?<tail>[.,:;?!)]*)|\*\*(?<strong>[^*]+)\*\*|`(?<code>[^`]+)`/g;
const MARKED = ["display", "math", "strong", "code"] as const;

/** Cuts a lesson's text at `$$…$$`, `$…$`, `**…**` and backticks. `\$` is a dollar sign; nothing else has a meaning. */
export function runsOf(text: string): Run[] {
  const runs: Run[] = [];
  let at = 0;
  for (const { groups = {}, index, 0: whole } of text.matchAll(MARKS)) {
    const kind = MARKED.find((name) => groups[name]);
    runs.push(["plain", text.slice(at, index)], kind ? [kind, groups[kind], groups.tail] : ["plain", "$"]);
    at = index + whole.length;
  }
  return [...runs, ["plain", text.slice(at)]];
}
