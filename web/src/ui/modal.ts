import type { Signal } from "@preact/signals-core";
import { html, nothing } from "lit";
import { ref } from "lit/directives/ref.js";
import { iconButton } from "./icons.ts";

/** Lit hands over the element before it is in the document. */
const show = (dialog?: Element) =>
  queueMicrotask(() => {
    if (dialog instanceof HTMLDialogElement && dialog.isConnected && !dialog.open) dialog.showModal();
  });

/** A modal dialog, which exists only while `open` is true. Closing it gives the focus back. */
export function modal(open: Signal<boolean>, title: string, kind: string, content: () => unknown) {
  if (!open.value) return nothing;
  const close = ({ currentTarget }: Event) => (currentTarget as Element).closest("dialog")?.close();
  return html`<dialog class="modal ${kind}" aria-label=${title} ${ref(show)} @close=${() => (open.value = false)}>
    <div class="title"><h2>${title}</h2>${iconButton("close", "Close", close)}</div>
    ${content()}
  </dialog>`;
}
