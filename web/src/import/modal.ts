import { html } from "lit";
import { ref } from "lit/directives/ref.js";
import { iconButton } from "../ui/icons.ts";

// Lit calls a ref before the element is in the document.
const show = (element?: Element) =>
  queueMicrotask(() => element?.isConnected && (element as HTMLDialogElement).showModal());

/** Closing it, unlike removing it, gives the focus back to where it was. */
export function dismiss({ target }: Event): void {
  (target as Element).closest("dialog")?.close();
}

/** A dialog that is open for as long as it is rendered. Its body scrolls between a heading and a footer. */
export function modal(title: string, body: unknown, footer: unknown, closed: () => void) {
  // The undo keys must not change the scene behind it.
  const keep = (event: Event) => event.stopPropagation();
  return html`<dialog class="files" aria-label=${title} ${ref(show)} @close=${closed} @keydown=${keep}>
    <div class="row heading"><h2>${title}</h2><span @click=${dismiss}>${iconButton("close", "Close", () => {})}</span></div>
    <div class="stack body">${body}</div>
    <div class="row footer">${footer}</div>
  </dialog>`;
}
