import { html } from "lit";
import { icon } from "./icons.ts";

export function closeMenu(event: Event): void {
  const details = (event.currentTarget as Element).closest(".menu") as HTMLDetailsElement;
  details.open = false;
  details.querySelector("summary")?.focus({ preventScroll: true });
}

/** Closes the menus that a press or the focus has landed outside of. */
export function closeOtherMenus(event: Event): void {
  for (const details of (event.currentTarget as Element).querySelectorAll<HTMLDetailsElement>(
    ".menu[open]",
  )) {
    if (!details.contains(event.target as Node)) details.open = false;
  }
}

/** A button that drops down a sheet. Content that is costly to make can wait for `opening`. */
export function menu(label: unknown, content: unknown, opening?: () => void) {
  const dismiss = (event: KeyboardEvent) => event.key === "Escape" && closeMenu(event);
  return html`<details class="menu" @keydown=${dismiss}>
    <summary class="button quiet" @click=${opening}>${label}${icon("chevron")}</summary>
    <div class="sheet">${content}</div>
  </details>`;
}
