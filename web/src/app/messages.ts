import type { SceneInput } from "../scene/scene.ts";
import { when } from "../state/derive.ts";
import type { FrameRequest } from "./events.ts";
import type { Playground } from "./playground.ts";

const REQUESTS: FrameRequest["type"][] = ["svm-listen", "svm-get-scene", "svm-set-scene"];

/** Serves the parent page by `postMessage`. Until it asks, it hears only that the frame is ready. */
export function answerParent(element: Playground): void {
  let origin: string | undefined;
  /** The last word on the model, for a parent that starts to listen after it. */
  let latest: object | undefined;
  const post = (message: object) => origin && parent.postMessage(message, origin);

  for (const type of ["svm-trained", "svm-error", "svm-task"] as const) {
    element.addEventListener(type, ({ detail }) => {
      if (type !== "svm-task") latest = { type, detail };
      post({ type, detail });
    });
  }

  let queue = Promise.resolve();
  addEventListener("message", (event: MessageEvent<FrameRequest>) => {
    const request = event.data;
    if (event.source !== parent || !REQUESTS.includes(request?.type)) return;
    // Requests are answered in order, each after the link or the scene before it has been read.
    queue = queue.then(async () => {
      await when(() => !element.store.loading.value);
      // A parent that is a file or is sandboxed has no origin to address.
      origin = event.origin.startsWith("http") ? event.origin : "*";
      if (request.type === "svm-set-scene") element.scene = request.scene as SceneInput;
      else if (request.type === "svm-get-scene")
        post({ type: "svm-scene", id: request.id, scene: element.scene });
      else if (latest) post(latest);
    });
  });
  parent.postMessage({ type: "svm-ready" }, "*");
}
