/** Brings something in the side panel to the panel's top. `scrollIntoView` would move a host's page too. */
export function scrollToTop(element?: Element | null): void {
  const panel = element?.closest(".panel");
  if (element && panel)
    panel.scrollBy(0, element.getBoundingClientRect().top - panel.getBoundingClientRect().top);
}
