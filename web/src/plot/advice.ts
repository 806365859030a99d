import { withDataset, withKernel } from "../scene/edits.ts";
import { type Scene, withOptions } from "../scene/scene.ts";
import type { ControlKey } from "../scene/settings.ts";
import type { Store } from "../state/store.ts";
import type { Outcome } from "../state/training.ts";

interface Advice {
  title: string;
  text: string;
  actions: ([label: string, run: () => void] | false)[];
}

/** Why there is no model, and the steps that the visitor can take. */
export function adviceFor(store: Store, { scene, problem, failure }: Outcome): Advice | undefined {
  if (!failure) return undefined;
  const { kernel, type, scale } = scene.options;
  const offer = (key: ControlKey, label: string, change: (scene: Scene) => Scene): Advice["actions"][0] =>
    store.shows(key) && !store.isLocked(key) && [label, () => store.edit(change)];
  const present = new Set(problem.data.y);
  if (!problem.data.rows.length) {
    const example = offer("data", "Load an example", (current) => withDataset(current, "moons"));
    const text = scene.points.length ? "Every row is left out." : "Click or tap the plot to add one.";
    return { title: "No points yet", text, actions: [example] };
  }
  if (type.endsWith("-classification") && present.size === 1) {
    const other = scene.classes.findIndex((label) => !present.has(label));
    const draw = () => {
      store.brush.value = other;
      store.tool.value = "point";
    };
    const idle = other >= 0 && store.editable.value && store.brush.value !== other;
    return {
      title: "Only one class so far",
      text: "A boundary needs points of a second class.",
      actions: [idle && [`Draw class ${scene.classes[other]}`, draw]],
    };
  }
  const soften = offer("cost", "Use a soft margin", (current) =>
    withOptions(current, { cost: store.softCost }),
  );
  const hard = scene.options.cost === Infinity && soften;
  const radial =
    kernel !== "radial" &&
    offer("kernel", "Try the radial kernel", (current) => withKernel(current, "radial"));
  const rescale =
    scale === false &&
    offer("scale", "Scale the columns", (current) => withOptions(current, { scale: true }));
  const retry: Advice["actions"][0] = ["Train again", () => store.training.retry()];
  const undo: Advice["actions"][0] = store.history.canUndo.value && ["Undo", () => store.history.undo()];
  const kinds: Partial<Record<typeof failure.code, Omit<Advice, "text">>> = {
    "not-separable": { title: "No hard margin exists", actions: [hard, radial] },
    "infeasible-nu": { title: "This ν has no model", actions: [undo] },
    overflow: { title: "The kernel overflows", actions: [rescale, undo] },
    "ill-conditioned": { title: "Too fine to compute", actions: [hard, undo] },
    cancelled: { title: "Training was cancelled", actions: [retry, undo] },
    internal: { title: "The engine stopped", actions: [retry] },
  };
  // The library's messages count rows from 0 and among the training rows only, so the plot points instead.
  const witness = "The circled points rule it out.";
  const text =
    failure.code === "not-separable" ? witness : failure.code === "cancelled" ? "" : failure.message;
  return { text, ...(kinds[failure.code] ?? { title: "There is no model", actions: [hard, undo] }) };
}
