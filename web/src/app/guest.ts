import type { Feature } from "../features/feature.ts";
import { renderNow } from "../ui/watch.ts";

/** Work starts this far from the screen, so that the picture is ready as it scrolls in. */
const NEARBY = "200px";

/** Manners on someone else's page: no work while off screen unless the page is printed, and no hold on a finger until it has tapped. */
export const guest: Feature = {
  start({ store, plot, element, signal }) {
    const observer = new IntersectionObserver(
      (entries) => {
        store.paused.value = !entries.at(-1)?.isIntersecting;
        if (!store.paused.value) return;
        store.visited.value = false;
        if (!store.fit.value) store.engine.value?.standBy();
      },
      { rootMargin: NEARBY },
    );
    store.paused.value = store.guest.value;
    observer.observe(element);
    signal.addEventListener("abort", () => observer.disconnect());

    const print = () => {
      plot.measure();
      if (store.engine.value) store.training.catchUp(store.engine.value);
      renderNow();
      plot.paintNow();
    };
    addEventListener("beforeprint", print, { signal });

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
