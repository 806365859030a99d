import { html, nothing } from "lit";
import type { SceneInput } from "../../../scene/scene.ts";
import { checkbox, select } from "../../../ui/fields.ts";
import { keyed } from "../../../ui/keyed.ts";
import { QUANTITIES } from "../check.ts";
import type { StepSource } from "../lesson-schema.ts";
import { prose } from "../prose.ts";
import type { Question } from "../question.ts";
import type { Draft } from "./draft.ts";
import { linesField, numberField, numberIn, oneLine, proseField, shortBox } from "./editor-fields.ts";

type Of<Type extends Question["type"]> = Extract<Question, { type: Type }>;
type Setter = (change: object) => void;

const TYPES = [
  [undefined, "None"],
  ["number", "A number"],
  ["choice", "A choice"],
  ["text", "Free text"],
] as const;

function numberPart({ answer, tolerance }: Of<"number">, set: Setter) {
  const computed = typeof answer === "string" ? answer : undefined;
  const sources = Object.entries(QUANTITIES).map(([name, label]) => [name, `Their own: ${label}`] as const);
  const setTolerance = (text: string) =>
    set({ tolerance: text.includes("%") ? `${numberIn(text.replace("%", ""))}%` : numberIn(text) });
  return html`${select<string | undefined>("Answer", [[undefined, "A fixed number"], ...sources], computed, (name) => set({ answer: name }))}
    ${computed ? nothing : numberField("The number", answer as number, (number) => set({ answer: number }))}
    <label class="field"><span class="name">Tolerance</span>${shortBox("Tolerance", tolerance, setTolerance, "0.1 or 2%")}</label>`;
}

function choicePart({ choices, answer = [] }: Of<"choice">, set: Setter) {
  const right = [answer].flat();
  const answerOf = (texts: string[]) => (texts.length > 1 ? texts : texts[0]);
  const retype = (text: string) => {
    const next = text.split("\n").map(oneLine).filter(Boolean);
    // A right choice that is being mended stays right.
    const mended = (old: string) => (next.length === choices.length ? next[choices.indexOf(old)] : []);
    set({
      choices: next,
      answer: answerOf(right.flatMap((old) => (next.includes(old) ? old : mended(old)))),
    });
  };
  const tick = (text: string) => (on: boolean) =>
    set({ answer: answerOf(choices.filter((each) => (each === text ? on : right.includes(each)))) });
  return html`${linesField("Choices, one to a line", choices.join("\n"), retype, 3)}
    <fieldset><legend class="name">Right</legend>
      ${choices.map((text) => checkbox(html`<span>${prose(text)}</span>`, right.includes(text), tick(text)))}
    </fieldset>`;
}

function predictionPart(
  draft: Draft,
  { question, reveal }: StepSource,
  set: Setter,
  present: () => SceneInput,
) {
  const predict = (on: boolean) => {
    set({ predict: on || undefined, hideModel: on || undefined });
    draft.changeStep(() => ({ reveal: undefined }));
  };
  const setReveal = (on: boolean) => draft.changeStep(() => ({ reveal: on ? present() : undefined }));
  return html`${checkbox("A prediction: answer first, and then see", Boolean(question?.predict), predict)}
    ${
      question?.predict
        ? html`<div class="bounds">
            ${checkbox("Hide the model until then", Boolean(question.hideModel), (on) => set({ hideModel: on || undefined }))}
            ${checkbox("Then change to the playground as it is when I tick this", Boolean(reveal), setReveal)}
          </div>`
        : nothing
    }`;
}

/** A step's question. `present` gives the playground's scene, for a prediction to reveal. */
export function questionForm(draft: Draft, step: StepSource, present: () => SceneInput) {
  const { question, check } = step;
  const set: Setter = (change) =>
    draft.changeStep((old) => ({ question: { ...old.question, ...change } as Question }));
  const setType = (type?: Question["type"]) =>
    draft.changeStep(() => ({
      question:
        type && ({ type, choices: type === "choice" ? [] : undefined, ask: question?.ask } as Question),
      reveal: undefined,
    }));
  const parts =
    question &&
    html`
    ${check || question.ask !== undefined ? proseField("The question", question.ask, (ask) => set({ ask })) : nothing}
    ${question.type === "number" ? numberPart(question, set) : nothing}
    ${question.type === "choice" ? choicePart(question, set) : nothing}
    ${predictionPart(draft, step, set, present)}
    ${check || question.marks !== undefined ? numberField("The question’s marks", question.marks, (marks) => set({ marks }), "1") : nothing}
    ${check || question.explanation !== undefined ? proseField("The question’s explanation", question.explanation, (explanation) => set({ explanation })) : nothing}`;
  return html`${select<Question["type"] | undefined>("A question", TYPES, question?.type, setType)}${keyed(question?.type, parts)}`;
}
