import type { SceneInput } from "../scene/scene.ts";
import type { ErrorDetail, FrameRequest, TaskDetail, TrainedDetail } from "./events.ts";
import { addMathsFont } from "./maths-font.ts";
import { Playground } from "./playground.ts";

export type { ErrorDetail, FrameRequest, SceneInput, TaskDetail, TrainedDetail };

/** The element's public face, whose types need no other package. */
export interface SvmPlayground extends HTMLElement {
  /** Reading it gives every field filled in. An invalid scene sends `svm-error`, and changes nothing. */
  scene: SceneInput;
  /** Call it after changing an `--svm-*` colour, so that the plot takes it too. */
  refreshTheme(): void;
}

export const SvmPlayground: new () => SvmPlayground = Playground;

declare global {
  interface HTMLElementTagNameMap {
    "svm-playground": SvmPlayground;
  }
  interface GlobalEventHandlersEventMap {
    "svm-trained": CustomEvent<TrainedDetail>;
    "svm-error": CustomEvent<ErrorDetail>;
    "svm-task": CustomEvent<TaskDetail>;
  }
}

// A course page may well include the script once for each embed.
if (!customElements.get("svm-playground")) {
  addMathsFont();
  customElements.define("svm-playground", SvmPlayground);
}
