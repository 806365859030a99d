import type { Remedy } from "../../../wasm/src/error.ts";
import type { ControlKey } from "../scene/controls.ts";
import { withKernel } from "../scene/edits.ts";
import { withFormulas } from "../scene/formulas.ts";
import { type Scene, withOptions } from "../scene/scene.ts";
import type { Store } from "../state/store.ts";
import { rounded } from "../ui/format.ts";

export type Action = [label: string, run: () => void];

/** A button for a change, provided that the visitor has the control that would make it. */
export function offer(
  store: Store,
  key: ControlKey,
  label: string,
  change: (scene: Scene) => Scene,
): Action[] {
  return store.allows(key) ? [[label, () => store.edit(change)]] : [];
}

/** The name of each number that a remedy can move, and its next value in either direction. */
const NUMBERS = {
  cost: {
    name: "C",
    lower: (cost: number) => Math.min(cost / 100, 1000),
    raise: (cost: number) => cost * 10,
  },
  gamma: { name: "γ", lower: (gamma: number) => gamma / 10, raise: (gamma: number) => gamma * 10 },
  degree: {
    name: "Q",
    lower: (degree: number) => Math.min(10, Math.ceil(degree / 2)),
    raise: (degree: number) => degree + 1,
  },
  nu: { name: "ν", lower: (nu: number) => nu / 2, raise: (nu: number) => Math.min(1, nu + 0.1) },
};

/** Two digits are enough, if they are rounded to the side that is known to work. */
function tidy(value: number, action: "raise" | "lower"): number {
  const unit = 10 ** (Math.floor(Math.log10(value)) - 1);
  const units = action === "raise" ? Math.ceil(value / unit - 1e-9) : Math.floor(value / unit + 1e-9);
  return Number((units * unit).toPrecision(2));
}

/** The button for one of the engine's remedies. One that the page has no control for gives none. */
export function actionsFor(store: Store, { action, option, to }: Remedy): Action[] {
  const { options } = store.scene.value;
  const set = (key: ControlKey, label: string, value: unknown) =>
    offer(store, key, label, (scene) => withOptions(scene, { [key]: value }));
  if (option === "scale") return options.scale === false ? set("scale", "Scale the columns", true) : [];
  if (option === "transform")
    return offer(store, "transform", "Remove the transform", (scene) => withFormulas(scene, "transform", []));
  if (option === "kernel" && options.kernel !== "radial")
    return offer(store, "kernel", "Try the radial kernel", (scene) => withKernel(scene, "radial"));
  if (option === "cost" && options.cost === Infinity) return set("cost", "Use a soft margin", store.softCost);
  if (!Object.hasOwn(NUMBERS, option) || (action !== "raise" && action !== "lower")) return [];
  const key = option as keyof typeof NUMBERS;
  const value = tidy(to ?? NUMBERS[key][action](options[key]), action);
  const label = `${action === "raise" ? "Raise" : "Lower"} ${NUMBERS[key].name} to ${rounded(value)}`;
  return value > 0 && value !== options[key] ? set(key, label, value) : [];
}
