import { html, nothing } from "lit";
import { withKernel } from "../scene/edits.ts";
import { KERNELS } from "../scene/kernel-list.ts";
import { kernelEquation } from "../scene/kernel-tex.ts";
import type { KernelChoice } from "../scene/scene.ts";
import type { Store } from "../state/store.ts";
import { checkbox, select } from "../ui/fields.ts";
import { formula } from "../ui/formula.ts";
import { kernelBox } from "./own-kernel.ts";
import { offered, setSetting, settingSlider } from "./setting-controls.ts";

function kernelChoice(store: Store) {
  const scene = store.scene.value;
  const { kernel, formula: typed } = scene.options;
  const box = offered(store, "formula") && kernelBox(store);
  if (!offered(store, "kernel")) return box || nothing;
  const hidden = ["truncated-radial", !store.allows("formula") && typed === undefined && "custom"];
  const choices = (Object.keys(KERNELS) as KernelChoice[])
    .filter((name) => name === kernel || !hidden.includes(name))
    .map((name) => [name, KERNELS[name].name] as const);
  const choose = (name: KernelChoice) => store.edit((old) => withKernel(old, name));
  return html`${select("Kernel", choices, kernel, choose, store.isLocked("kernel"))}
    ${box || (store.rules.value.formulas === false ? nothing : html`<p class="kernel">${formula(kernelEquation(scene))}</p>`)}`;
}

function hardMargin(store: Store) {
  const { type, cost } = store.scene.value.options;
  if (type !== "C-classification" || !offered(store, "cost")) return nothing;
  const set = (hard: boolean) => {
    if (hard) store.softCost = cost;
    setSetting(store, "cost", hard ? Infinity : store.softCost);
  };
  const label = html`Hard margin <span class="help">no violations</span>`;
  return checkbox(label, cost === Infinity, set, store.isLocked("cost"));
}

/** The kernel and the parameters that it and the formulation use. */
export function modelPanel(store: Store) {
  const sliders = (["gamma", "degree", "coef0", "nu", "epsilon", "cost"] as const).map((key) =>
    settingSlider(store, key),
  );
  const parts = [kernelChoice(store), ...sliders, hardMargin(store)];
  if (parts.every((part) => part === nothing)) return nothing;
  return html`<section class="model" aria-label="Model">${parts}</section>`;
}
