import { type ErrorDetail, SvmPlayground, type TrainedDetail } from "./playground.ts";

export type { SceneInput } from "./scene/scene.ts";
export { type ErrorDetail, SvmPlayground, type TrainedDetail };

declare global {
  interface HTMLElementTagNameMap {
    "svm-playground": SvmPlayground;
  }
  interface GlobalEventHandlersEventMap {
    "svm-trained": CustomEvent<TrainedDetail>;
    "svm-error": CustomEvent<ErrorDetail>;
  }
}

// A course page may well include the script once for each embed.
if (!customElements.get("svm-playground")) customElements.define("svm-playground", SvmPlayground);
