import type { Feature } from "../features/feature.ts";

/** Work starts this far from the screen, so that the picture is ready as it scrolls in. */
const NEARBY = "200px";

/** Manners on someone else's page: no work while off screen, and no hold on a finger until it has tapped. */
export const guest: Feature = {
  start({ store, element, signal }) {
    const observer = new IntersectionObserver(
      (entries) => {
        store.paused.value = !entries.at(-1)?.isIntersecting;
        if (store.paused.value) store.visited.value = false;
      },
      { rootMargin: NEARBY },
    );
    store.paused.value = store.guest.value;
    observer.observe(element);
    signal.addEventListener("abort", () => observer.disconnect());

    const enter = () => (store.visited.value = true);
    const leave = () => (store.visited.value = false);
    const pressed = (event: Event) => event.composedPath().includes(element) || leave();
    element.addEventListener("click", enter, { signal });
    element.addEventListener("focusin", enter, { signal });
    addEventListener("pointerdown", pressed, { signal, capture: true });
    // A presenter's every tap hands the focus back to the slides.
    addEventListener("blur", () => store.presenting.value || leave(), { signal });
    return {};
  },
};
