import { html, nothing } from "lit";
import type { KernelName } from "../../../wasm/src/types.ts";
import { withKernel } from "../scene/edits.ts";
import { KERNELS } from "../scene/settings.ts";
import type { Store } from "../state/store.ts";
import { checkbox, select } from "../ui/fields.ts";
import { formula } from "../ui/formula.ts";
import { offered, setSetting, settingSlider } from "./setting-controls.ts";

function kernelChoice(store: Store) {
  if (!offered(store, "kernel")) return nothing;
  const { kernel } = store.scene.value.options;
  const choices = (Object.keys(KERNELS) as KernelName[])
    .filter((name) => name !== "truncated-radial" || name === kernel)
    .map((name) => [name, KERNELS[name].name] as const);
  const choose = (name: KernelName) => store.edit((scene) => withKernel(scene, name));
  return html`${select("Kernel", choices, kernel, choose, store.isLocked("kernel"))}
    ${store.rules.value.formulas === false ? nothing : html`<p class="kernel">${formula(`K(x,x')=${KERNELS[kernel].formula}`)}</p>`}`;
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
