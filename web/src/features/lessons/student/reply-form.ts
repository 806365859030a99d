import { html, nothing } from "lit";
import { SHEET_LIMITS } from "../marking/sheet.ts";
import { readingsOf } from "../marking/typed-number.ts";
import { prose } from "../prose.ts";
import type { Question } from "../question.ts";

export interface Replying {
  reply: string;
  /** When a reply counts: as it is typed, on leaving its box, or only at the press of the button. */
  counts: "input" | "change" | "submit";
  closed: boolean;
  take(reply: string): void;
}

/** What is wrong with a typed number, if anything. */
export function numberFault(typed: string): string {
  const readings = readingsOf(typed);
  if (!typed.trim() || readings.length === 1) return "";
  if (!readings.length) return "Type a number alone, such as 0.25, 0,25, 1/4 or 2.5e-1.";
  const [small, large] = readings.toSorted((a, b) => Math.abs(a) - Math.abs(b));
  return `This could be ${small} or ${large}. Type one of those.`;
}

function control(question: Question, { reply, closed }: Replying) {
  if (question.type === "choice") {
    // Chromium never frees a radio button that leaves a shadow root, unless its group belongs to a form.
    return html`<form @submit=${(event: Event) => event.preventDefault()}><div class="options" role="radiogroup" aria-label="Your answer">
      ${question.choices.map(
        (text) => html`<label class="check">
          <input type="radio" name="reply" .value=${text} .checked=${text === reply} ?disabled=${closed && text !== reply} /><span>${prose(text)}</span>
        </label>`,
      )}
    </div></form>`;
  }
  // A default value leaves a box that has been typed in as it is, caret and all.
  // A phone's number pad may have no minus sign, and a number box drops a decimal comma in some browsers.
  return question.type === "number"
    ? html`<input type="text" name="reply" aria-label="Your answer" maxlength="40" autocomplete="off" ?readonly=${closed} .defaultValue=${reply} />`
    : html`<textarea name="reply" aria-label="Your answer" rows="4" maxlength=${SHEET_LIMITS.reply} ?readonly=${closed} .defaultValue=${reply}></textarea>`;
}

/** The box or the choices of a question. It does not rely on submitting a form, which a sandbox forbids. */
export function replyForm(question: Question, replying: Replying) {
  const { counts, closed, take } = replying;
  const handle = (kind: Replying["counts"]) => (event: Event) => {
    const root = (event.currentTarget as Element).closest(".reply") as Element;
    const box = root.querySelector<HTMLInputElement>("[name=reply]:not([type=radio]), :checked");
    const typed = box?.value ?? "";
    const fault = question.type === "number" ? numberFault(typed) : "";
    const missing = kind === "submit" && !typed.trim() ? "Give your answer first." : "";
    if (kind !== "input" || !fault)
      (root.querySelector("output") as HTMLOutputElement).value = fault || missing;
    const due =
      counts === "submit" ? kind === counts && !fault && !missing : kind !== "input" || counts === kind;
    if (due && !closed && typed !== replying.reply) take(typed);
  };
  const enter = (event: KeyboardEvent) =>
    event.key === "Enter" && (event.target as Element).matches("input") && handle("submit")(event);
  const label = counts === "submit" ? "Reveal" : counts === "change" && question.type === "number" && "Check";
  return html`<div class="reply" @input=${handle("input")} @change=${handle("change")} @keydown=${enter}>
    ${control(question, replying)}
    ${label && !closed ? html`<button @click=${handle("submit")}>${label}</button>` : nothing}
    <output class="help"></output>
  </div>`;
}
