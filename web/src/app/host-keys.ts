import type { Store } from "../state/store.ts";

/** The keys that a presenter's clicker sends, with the codes by which reveal.js knows them. */
const CLICKER: Record<string, number> = { PageUp: 33, PageDown: 34 };
const TYPING = "textarea, input:not([type=range], [type=checkbox], [type=radio])";

function focusSlides(app: Element): void {
  app.querySelector<HTMLElement>(":focus")?.blur();
  if (parent !== window) parent.focus();
}

function undo(store: Store, event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if ((event.target as Element).matches(TYPING) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) store.history.redo();
  else store.history.undo();
}

/** Decides whether a key press is the playground's or its host's. An arrow that moves a slider must not turn a slide too. */
export function routeKey(store: Store, event: KeyboardEvent): void {
  const target = event.target as Element;
  if (event.ctrlKey || event.metaKey) undo(store, event);
  else if (store.presenting.value && Object.hasOwn(CLICKER, event.key) && !target.closest("dialog")) {
    if (target.matches("input, select")) event.preventDefault();
    focusSlides(event.currentTarget as Element);
    if (parent !== window)
      parent.postMessage(JSON.stringify({ method: "triggerKey", args: [CLICKER[event.key]] }), "*");
  } else if (event.key !== "Tab") {
    const pressing = /^( |Enter)$/.test(event.key) && target.matches("button, summary");
    if (event.defaultPrevented || pressing || target.closest("input, select, textarea, dialog"))
      event.stopPropagation();
  }
}

/** Some clickers send arrows, so a presenter's click leaves the focus with the slides, unless it is to type. */
export function afterClick(store: Store, event: MouseEvent): void {
  const staying = (event.target as Element).closest(`${TYPING}, select, dialog`);
  if (store.presenting.value && event.detail > 0 && !staying) focusSlides(event.currentTarget as Element);
}
