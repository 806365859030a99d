import { distance } from "fastest-levenshtein";
import { shownMargin } from "../../../ui/format.ts";
import type { Question } from "../question.ts";
import type { Attempt } from "./matching.ts";
import { readingsOf } from "./typed-number.ts";

type Of<Type extends Question["type"]> = Extract<Question, { type: Type }>;

/** `"open"` is for the lecturer to decide. */
export type State = "right" | "wrong" | "untried" | "open";

/** Without it, 0.51 would miss 0.5 ± 0.01 by a rounding error. */
const SLACK = 1e-12;
/** What a student can read off the page of a model's value that is not a count. */
const COMPUTED_TOLERANCE = "1%";

function isNear({ answer, tolerance }: Of<"number">, right: number, given: number): boolean {
  const stated =
    tolerance ?? (typeof answer === "string" && !Number.isInteger(right) ? COMPUTED_TOLERANCE : 0);
  const reach = typeof stated === "number" ? stated : (Math.abs(right) * Number.parseFloat(stated)) / 100;
  return Number.isFinite(right) && Math.abs(given - right) <= reach + SLACK * (Math.abs(right) + reach);
}

/**
 * Judges a typed number against each value that counts as right. `readsOff` says that the step shows the readout,
 * whose rounded margin is then right whatever the tolerance.
 */
export function judgeNumber(
  question: Of<"number">,
  typed: string,
  values: number[],
  readsOff: boolean,
): State {
  const asShown = readsOff && question.answer === "margin";
  const verdicts = readingsOf(typed).map((given) =>
    values.some((right) => isNear(question, right, given) || (asShown && given === shownMargin(right))),
  );
  if (new Set(verdicts).size !== 1) return "open";
  return verdicts[0] ? "right" : "wrong";
}

/** Whether two texts differ by no more than a typing slip, and in no digit or sign. */
function isMended(old: string, text: string): boolean {
  const figures = (words: string) => words.replace(/[^\d<>=+−-]/g, "");
  return figures(old) === figures(text) && distance(old, text) <= Math.min(3, old.length / 5);
}

/** The choice that a reply stands for: the one with its text, or else the one new choice that mends it. */
function chosenOf({ choices }: Of<"choice">, { reply = "", choices: offered = [] }: Attempt) {
  if (choices.includes(reply)) return reply;
  const mended = choices.filter((text) => !offered.includes(text) && isMended(reply, text));
  return offered.includes(reply) && mended.length === 1 ? mended[0] : undefined;
}

export function judgeChoice(question: Of<"choice">, attempt: Attempt): State {
  const chosen = chosenOf(question, attempt);
  if (chosen === undefined) return "open";
  return [question.answer].flat().includes(chosen) ? "right" : "wrong";
}
