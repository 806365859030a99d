import { signal } from "@preact/signals-core";
import type { FeatureContext } from "../feature.ts";

/** Whether the open view fills the screen. Where a browser or a host allows no full screen, it fills the playground. */
export function screenFilling({ element, signal: leaving }: FeatureContext) {
  const filling = signal(false);
  const isFullScreen = () => (element.getRootNode() as Document | ShadowRoot).fullscreenElement === element;

  function fill(on: boolean): void {
    filling.value = on;
    if (on) element.requestFullscreen?.().catch(() => {});
    else if (isFullScreen()) document.exitFullscreen().catch(() => {});
  }

  element.addEventListener("fullscreenchange", () => isFullScreen() || fill(false), { signal: leaving });
  element.addEventListener("keydown", ({ key }) => key === "Escape" && fill(false), { signal: leaving });
  return { filling, fill };
}
