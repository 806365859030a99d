import { html } from "lit";
import { formula } from "../../ui/formula.ts";
import { type Kind, runsOf } from "./markup.ts";

const RENDER: Record<Kind, (text: string, tail?: string) => unknown> = {
  plain: (text) => text,
  display: (tex) => html`<span class="display">${formula(tex, true)}</span>`,
  math: (tex, tail) => html`<span class="unbroken">${formula(tex)}${tail}</span>`,
  strong: (text) => html`<strong>${text}</strong>`,
  // A call breaks between its arguments, not within them.
  code: (text) =>
    html`<code>${text.split(", ").map((part, at, { length }) => (at < length - 1 ? html`<span>${part},</span> ` : html`<span>${part}</span>`))}</code>`,
};

/** A lesson's text, for a template. It only ever becomes text nodes and MathML. */
export const prose = (text: string) => runsOf(text).map(([kind, part, tail]) => RENDER[kind](part, tail));
