import type { PaintRequest } from "../../../engine/paint.ts";
import { withKernel } from "../../../scene/edits.ts";
import type { Store } from "../../../state/store.ts";
import { offer, vacant } from "../parts/text.ts";

/** Why a straight line cannot be tried on this scene, if it cannot. */
export function obstacle(store: Store, request: PaintRequest | undefined) {
  if (store.task.value !== "classify")
    return vacant("A margin lies between two classes, and this model has none.");
  if (store.scene.value.options.transform?.length)
    return vacant("After a transform, the margin is in z-space, where you cannot draw.");
  if (store.scene.value.options.kernel !== "linear") {
    return vacant(
      "With this kernel, the margin is in the kernel’s feature space, where you cannot draw. The linear kernel has it on the plot.",
      offer(store, "kernel", "Use the linear kernel", (scene) => withKernel(scene, "linear")),
    );
  }
  return request?.directions || request?.axes.some((axis) => axis < 0)
    ? vacant("Drawing a line needs a predictor on each axis.")
    : undefined;
}
