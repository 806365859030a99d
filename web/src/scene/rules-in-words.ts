import type * as v from "valibot";
import { getDotPath } from "valibot";

type Issue = v.BaseIssue<unknown>;

const KINDS: Record<string, string> = {
  number: "a number",
  finite: "a finite number",
  integer: "a whole number",
  string: "text",
  boolean: "true or false",
  array: "a list",
  tuple: "a list",
  strict_tuple: "a list of the right length",
  object: "a set of named fields",
  strict_object: "a set of named fields",
  record: "a set of named fields",
  non_empty: "filled in",
};

const BOUNDS: Record<string, string> = {
  gt_value: "above",
  lt_value: "below",
  min_value: "at least",
  max_value: "at most",
  min_length: "at least",
  max_length: "at most",
};

const inQuotes = (text: string) => text.replace(/"([^"]*)"/g, "“$1”");
const either = (rules: string[]) => [...new Set(rules)].join(" or ");

/** What a value must be, for the check that it failed. */
function ruleOf(issue: Issue): string {
  const { type, requirement, expected, issues, input } = issue;
  if (type === "union" && issues) return either(issues.map(ruleOf));
  if (type.endsWith("_length"))
    return `${BOUNDS[type] ?? "exactly"} ${requirement} ${typeof input === "string" ? "characters" : "items"} long`;
  if (type in BOUNDS) return `${BOUNDS[type]} ${requirement}`;
  if (["picklist", "literal", "variant"].includes(type) && expected) {
    const choices = inQuotes(expected.replace(/^\(|\)$/g, "")).split(" | ");
    return choices.length > 2 ? `one of ${choices.join(", ")}` : either(choices);
  }
  return KINDS[type] ?? "of another form";
}

function givenOf({ input, type }: Issue): string {
  if (type.endsWith("_length") || typeof input === "object" || input === undefined) return "";
  return `, but it is ${typeof input === "string" ? `“${input.slice(0, 40)}”` : String(input)}`;
}

/**
 * One sentence on a failed check of a `noun`. It names an option as its control does, and anything else by its
 * place in the file. A check without a message of its own is worded from its kind.
 */
export function inWords(issue: Issue, noun: string): string {
  const path = getDotPath(issue)?.slice(0, 100);
  if (issue.expected === "never" && issue.type !== "strict_tuple") return `A ${noun} has no field “${path}”.`;
  if (issue.path?.at(-1)?.origin === "key") return `${path}: this field is missing.`;
  const field = path?.replace(/^options\./, "") ?? `A ${noun}`;
  if (issue.message) return `${path ? `${field}: ` : ""}${issue.message.slice(0, 300)}.`;
  return `${field} must be ${ruleOf(issue)}${givenOf(issue)}.`;
}
