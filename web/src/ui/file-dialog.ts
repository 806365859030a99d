import { type Signal, signal } from "@preact/signals-core";
import { html } from "lit";
import { ref } from "lit/directives/ref.js";
import { modal } from "./modal.ts";
import { watch } from "./watch.ts";

export type Parts = [body: unknown, footer: unknown];

export function dismiss({ target }: Event): void {
  (target as Element).closest("dialog")?.close();
}

/** A step of the dialog may remove the control that has the focus. */
const keepFocus = (body?: Element) =>
  queueMicrotask(() => {
    if (body?.closest("dialog[open]:not(:focus-within)")) (body as HTMLElement).focus();
  });

/** A dialog that shows `subject` while there is one, and clears it on closing. Only its body scrolls. */
export function fileDialog<T>(
  subject: Signal<T | undefined>,
  titleOf: (subject: T) => string,
  partsOf: (subject: T) => Parts,
): unknown {
  const open = signal(false);
  subject.subscribe((value) => (open.value = value !== undefined));
  open.subscribe((isOpen) => {
    if (!isOpen) subject.value = undefined;
  });
  const template = () => {
    const { value } = subject;
    if (value === undefined) return undefined;
    const [body, footer] = partsOf(value);
    const content = html`<div class="stack body" tabindex="-1" ${ref((element) => keepFocus(element))}>${body}</div><div class="row footer">${footer}</div>`;
    return modal(open, titleOf(value), "files", () => content);
  };
  return watch(template);
}
