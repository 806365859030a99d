import { html, nothing } from "lit";
import { SvmError } from "../../../../../wasm/src/error.ts";
import type { Label } from "../../../../../wasm/src/types.ts";
import type { ControlKey } from "../../../scene/controls.ts";
import { BOUNDED, FREE } from "../../../scene/marks.ts";
import { hiddenPredictors, sliceRow } from "../../../scene/plane.ts";
import { type Scene, withOptions } from "../../../scene/scene.ts";
import { columnOf, featuresOf } from "../../../scene/table.ts";
import type { Store } from "../../../state/store.ts";
import { count, plural } from "../../../ui/format.ts";
import type { Conditions } from "../parts/condition-jobs.ts";
import { note } from "../parts/text.ts";

/** Keeps the support vectors, and fixes whatever else was worked out from all of the points. */
function supportOnly(scene: Scene, flags: Uint8Array, weights: Conditions["weights"]): Scene {
  const slice = sliceRow(scene);
  const at = hiddenPredictors(scene).map((name) => [name, slice[columnOf(scene, name)] as Label]);
  const points = scene.points.filter((_, row) => flags[row] & (FREE | BOUNDED));
  const pruned = { ...scene, points, subset: [], holdout: 0, split: undefined, at: Object.fromEntries(at) };
  if (featuresOf(pruned, scene.predictors).length !== featuresOf(scene, scene.predictors).length) {
    throw new SvmError(
      "invalid-input",
      "A level of a text column has no support vector, so the model's columns would change.",
    );
  }
  return typeof scene.options.classWeights === "string"
    ? withOptions(pruned, { classWeights: weights })
    : pruned;
}

export function pruning(store: Store, { type, margin, cases, weights }: Conditions) {
  const shown = store.shown.value;
  // Under ν the problem depends on the number of points, and an indefinite kernel may find another answer.
  if (!shown?.fit || !store.editable.value || type !== "C-classification" || margin === null) return nothing;
  const { holdout, split, subset, options } = shown.scene;
  const changes = {
    holdout: holdout > 0,
    data: subset.length > 0 || split !== undefined,
    classWeights: typeof options.classWeights === "string",
  };
  if (Object.entries(changes).some(([key, changed]) => changed && !store.allows(key as ControlKey)))
    return nothing;
  const others = shown.scene.points.length - shown.fit.supportVectors;
  const drop = () => {
    const { value: fit } = store.fit;
    if (fit && others) store.editPoints((scene) => supportOnly(scene, fit.flags, weights));
  };
  const outcome = cases.includes(1)
    ? "The boundary stays."
    : "w stays, but b may shift, since no point is on the margin to fix it.";
  return html`<div class="row wrap">
    <button aria-disabled=${!others} @click=${drop}>Keep only the support vectors</button>
    ${note(others ? `Drops ${count(others)} ${plural(others, "point")}. ${outcome}` : "Only they are left.")}
  </div>`;
}
