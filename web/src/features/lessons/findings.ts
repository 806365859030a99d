import { html } from "lit";
import { plural } from "../../ui/format.ts";
import { icon } from "../../ui/icons.ts";
import { addMarks, type Item } from "./marking/items.ts";
import type { Verdict } from "./marking/mark-sheet.ts";
import type { State } from "./marking/reply.ts";

export const TICK = html`<svg class="icon" viewBox="0 0 20 20" aria-hidden="true"><path d="M4 10.5l4 4 8-9" /></svg>`;

/** A task's conditions, each with what the student's model has and whether that will do. */
export function findings(verdict?: Verdict) {
  return html`<ul class="findings">
    ${verdict?.findings.map(
      ({ text, met }) => html`<li class=${met ? "met" : ""}>
        <span role="img" aria-label=${met ? "Met:" : "Not met:"}>${met ? TICK : icon("close")}</span>${text}
      </li>`,
    )}
  </ul>`;
}

export const WORDS: Record<Item["kind"], Record<State, string>> = {
  task: { right: "Solved", wrong: "Not solved", untried: "Not tried", open: "For the lecturer" },
  question: { right: "Right", wrong: "Wrong", untried: "Not answered", open: "For the lecturer" },
};

/** The sum of some scores in a sentence. An absent one is for the lecturer to give. */
export function scoreLine(items: readonly Item[], scores: readonly (number | undefined)[]): string {
  if (!items.length) return "This lesson has no tasks.";
  const [total, most] = [scores.map((score) => score ?? 0), items.map(({ worth }) => worth)].map(addMarks);
  const open = scores.filter((score) => score === undefined).length;
  const plain = items.every(({ kind, worth }) => kind === "task" && worth === 1);
  const sum = `${total} of ${most} ${plain ? `${plural(most, "task")} solved` : plural(most, "mark")}`;
  return open ? `${sum} so far, with ${open} ${plural(open, "answer")} for the lecturer to mark.` : `${sum}.`;
}

/** A line of the page of results, which leads to its step. */
export function resultLine({ title }: Item, word: string, go: () => void, verdict?: Verdict) {
  return html`<li>
    <div class="row"><button class="link" @click=${go}>${title}</button><b>${word}</b></div>${findings(verdict)}
  </li>`;
}
