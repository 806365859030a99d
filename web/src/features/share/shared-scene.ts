import type { ViewName } from "../../scene/controls.ts";
import { bare, policyOf } from "../../scene/parts.ts";
import { shows } from "../../scene/permission.ts";
import { resolveScene } from "../../scene/resolve.ts";
import type { Policy, Scene } from "../../scene/scene.ts";
import { viewportShowing } from "../../scene/viewport.ts";
import type { Store } from "../../state/store.ts";

/** The open lesson at its step, with neither the student's answers nor the work that waits behind it. */
export function lessonScene(store: Store, policy: Policy): Scene {
  const { lesson, step } = store.scene.value;
  return { ...resolveScene({}), ...policyOf(policy), lesson, step };
}

/** What is on screen, framed so that an embed of any shape shows every point that the author sees. */
export function sceneOnScreen(store: Store, policy: Policy): Scene {
  const scene = bare(store.scene.value);
  const frame = store.frame.value;
  const view = scene.view as ViewName | undefined;
  const struckOut = view && shows(store.hostPolicy.value, view) && !shows(policy, view);
  return {
    ...scene,
    ...policyOf(policy),
    view: struckOut ? undefined : view,
    viewport: frame ? viewportShowing(scene.viewport, frame.window, store.plainMarks.value) : scene.viewport,
  };
}
