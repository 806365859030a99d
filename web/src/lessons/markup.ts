export type Kind = "plain" | "display" | "math" | "strong" | "code";
export type Run = readonly [Kind, string];

/** One group for each of `MARKED`, or none for an escaped dollar sign. */
const MARKS = /\\\$|\$\$([^$]+)\$\$|\$([^$]+)\$|\*\*([^*]+)\*\*|`([^`]+)`/g;
const MARKED = ["display", "math", "strong", "code"] as const;

/** Cuts a lesson's text at `$$…$$`, `$…$`, `**…**` and backticks. Nothing else in it has a meaning. */
export function runsOf(text: string): Run[] {
  const runs: Run[] = [];
  let at = 0;
  for (const match of text.matchAll(MARKS)) {
    const group = match.slice(1).findIndex(Boolean);
    runs.push(
      ["plain", text.slice(at, match.index)],
      group < 0 ? ["plain", "$"] : [MARKED[group], match[group + 1]],
    );
    at = match.index + match[0].length;
  }
  return [...runs, ["plain", text.slice(at)]];
}
