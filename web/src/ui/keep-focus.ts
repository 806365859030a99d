const usable = (element: Element) => element.isConnected && !element.matches(":disabled");

/**
 * When the control that has the focus is removed or disabled, a browser drops the focus on the page's body, where
 * no key reaches `root`. This hands it to the nearest enclosing element that can take it.
 */
export function keepFocusWithin(root: Element): void {
  /** The focused element, and then its ancestors. */
  let path: Element[] = [];
  root.addEventListener("focusin", (event) => {
    const targets = event.composedPath() as Element[];
    path = targets.slice(0, targets.indexOf(root) + 1);
  });
  root.addEventListener("focusout", ({ target }) => {
    // Some browsers send this as they remove the element, which is still in place at that moment.
    queueMicrotask(() => {
      if (path[0] === target && usable(path[0])) path = [];
    });
  });
  new MutationObserver(() => {
    if (!path.length || usable(path[0])) return;
    const heir = path.find((element) => usable(element) && element.matches("[tabindex], dialog[open]"));
    path = [];
    (heir as HTMLElement | undefined)?.focus({ preventScroll: true });
  }).observe(root, { childList: true, subtree: true, attributeFilter: ["disabled"] });
}
