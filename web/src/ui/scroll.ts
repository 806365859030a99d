/** Brings something in the side panel to the panel's top. `scrollIntoView` would move a host's page too. */
export function scrollToTop(element?: Element | null): void {
  const panel = element?.closest(".panel");
  if (!element || !panel) return;
  const { top, height } = panel.getBoundingClientRect();
  // A presentation is magnified, and scrolls in its own pixels.
  panel.scrollBy(0, ((element.getBoundingClientRect().top - top) * panel.clientHeight) / height);
}
