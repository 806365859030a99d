import * as v from "valibot";
import { QUANTITIES, type Quantity } from "./check.ts";
import { LESSON_LIMITS, marksSchema, textSchema } from "./text-schema.ts";

interface Asked {
  /** Where the step's own `ask` is for something else. */
  ask?: string;
  explanation?: string;
  marks?: number;
  /** The step's controls wait for the reply, which is then final. */
  predict?: boolean;
  /** Whether the plot shows the points alone until the prediction is made. */
  hideModel?: boolean;
}

/** A handout's questions have no `answer`. */
export type Question = Asked &
  (
    | { type: "number"; answer?: number | Quantity; tolerance?: number | `${number}%` }
    | { type: "choice"; choices: string[]; answer?: string | string[] }
    | { type: "text" }
  );

const asked = {
  ask: v.optional(textSchema),
  explanation: v.optional(textSchema),
  marks: v.optional(marksSchema),
  predict: v.optional(v.boolean()),
  hideModel: v.optional(v.boolean()),
};

const quantities = Object.keys(QUANTITIES);
const number = v.strictObject({
  ...asked,
  type: v.literal("number"),
  answer: v.optional(
    v.union(
      [v.pipe(v.number(), v.finite()), v.picklist(quantities)],
      `Give a number, or one of ${quantities.join(", ")}`,
    ),
  ),
  tolerance: v.optional(
    v.custom(
      (input) => (typeof input === "number" ? input >= 0 : /^\d+(\.\d+)?%$/.test(String(input))),
      "Give a number that is not negative, or a share such as “2%”",
    ),
  ),
});

const choice = v.strictObject({
  ...asked,
  type: v.literal("choice"),
  choices: v.pipe(
    v.array(v.pipe(textSchema, v.nonEmpty("A choice cannot be empty"))),
    v.minLength(2, "Give at least two choices"),
    v.maxLength(LESSON_LIMITS.choices),
    v.check((choices) => new Set(choices).size === choices.length, "Two choices are the same"),
  ),
  answer: v.optional(
    v.union([v.string(), v.pipe(v.array(v.string()), v.nonEmpty())], "Give the text of the right choice"),
  ),
});

export const questionSchema = v.pipe(
  v.variant(
    "type",
    [number, choice, v.strictObject({ ...asked, type: v.literal("text") })],
    "A question’s type is “number”, “choice” or “text”",
  ),
  v.check(
    (question) =>
      question.type !== "choice" ||
      [question.answer ?? []].flat().every((right) => question.choices.includes(right)),
    "The answer must be the text of one of the choices",
  ),
);
