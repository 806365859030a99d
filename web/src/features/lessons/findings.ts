import { html } from "lit";
import { icon } from "../../ui/icons.ts";
import type { Verdict } from "./check.ts";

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
