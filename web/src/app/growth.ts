import { effect } from "@preact/signals-core";
import type { Feature } from "../features/feature.ts";

/** In CSS pixels. A presentation is laid out for a screen of this size, and magnified on any larger one. */
const SLIDE = { width: 1280, height: 720 };

/** Makes a presentation grow with its screen. */
export const growth: Feature = {
  start({ store, plot, element, signal }) {
    const measure = () => {
      const screen = element.shadowRoot?.querySelector<HTMLElement>(".screen");
      const room = Math.min(element.offsetWidth / SLIDE.width, element.offsetHeight / SLIDE.height);
      const grow = store.presenting.peek() && room > 1 ? room : 1;
      if (!screen || (Number(screen.style.getPropertyValue("--grow")) || 1) === grow) return;
      screen.classList.toggle("grown", grow > 1);
      screen.style.setProperty("--grow", String(grow));
      plot.measure();
    };
    // It is made before any other feature's, so that they measure the layout that it leaves.
    const observer = new ResizeObserver(measure);
    const stop = effect(() => {
      if (store.presenting.value) observer.observe(element);
      else queueMicrotask(measure);
      return () => observer.disconnect();
    });
    signal.addEventListener("abort", () => stop());
    return {};
  },
};
