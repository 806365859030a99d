import { html, nothing } from "lit";
import type { SvmType } from "../../../wasm/src/types.ts";
import { swatch } from "../plot/swatch.ts";
import { isFixedScaling, type Task, taskOf } from "../scene/scene.ts";
import type { SettingKey } from "../scene/settings.ts";
import { withType } from "../scene/tasks.ts";
import type { Store } from "../state/store.ts";
import { checkbox, select } from "../ui/fields.ts";
import { icon } from "../ui/icons.ts";
import { numberBox } from "../ui/slider.ts";
import { transformSwitch } from "./own-kernel.ts";
import { rowWeights } from "./row-weights.ts";
import { offered, setSetting, settingSlider } from "./setting-controls.ts";

const TASKS: Record<Task, { name: string; plain: SvmType; nu?: SvmType; replaces?: string }> = {
  classify: { name: "Classify", plain: "C-classification", nu: "nu-classification", replaces: "C" },
  outliers: { name: "Find outliers", plain: "one-classification" },
  curve: { name: "Fit a curve", plain: "eps-regression", nu: "nu-regression", replaces: "ε" },
};

const DEFAULT_FOLDS = 10;

function taskChoice(store: Store) {
  const { type } = store.scene.value.options;
  const { plain, nu, replaces } = TASKS[taskOf(type)];
  const set = (next: SvmType) =>
    store.edit((scene) => withType(scene, next, store.allows("cost") ? store.softCost : 1));
  const choices = Object.values(TASKS).map((task) => [task.plain, task.name] as const);
  const locked = store.isLocked("type");
  return html`${select("Task", choices, plain, set, locked)}
    ${nu ? checkbox(`Use ν in place of ${replaces}`, type === nu, (on) => set(on ? nu : plain), locked) : nothing}`;
}

function weights(store: Store) {
  const { classes, options } = store.scene.value;
  const { classWeights } = options;
  const locked = store.isLocked("classWeights");
  const set = (value: unknown) => setSetting(store, "classWeights", value);
  const own =
    typeof classWeights === "object" ? classWeights : Object.fromEntries(classes.map((label) => [label, 1]));
  const choices = [
    [undefined, "Equal"],
    ["balanced", "Balanced"],
    ["inverse", "Inverse to size"],
    [own, "My own"],
  ] as const;
  const box = (label: string, group: number) => {
    const weight = Object.hasOwn(own, label) ? own[label] : 1;
    return html`<span class="field"><span class="name">${swatch(group)}${label}</span>
      ${numberBox(`Weight of ${label}`, weight, (next) => set({ ...own, [label]: next }), locked)}</span>`;
  };
  return html`${select<unknown>("Class weights", choices, classWeights, set, locked)}
    ${classWeights === own ? classes.map(String).map(box) : nothing}`;
}

function scaling(store: Store) {
  const { scale } = store.scene.value.options;
  const locked = store.isLocked("scale");
  const set = (on: boolean) => setSetting(store, "scale", on);
  const fixed = isFixedScaling(scale);
  return html`${checkbox("Scale the columns, as R does", scale !== false, set, locked)}
    ${
      fixed
        ? html`<p class="help">The scaling is held as it was before your edits.
            <button class="link" ?disabled=${locked} @click=${() => set(true)}>Rescale</button></p>`
        : nothing
    }`;
}

function toggle(
  store: Store,
  key: "probability" | "cross",
  label: string,
  values: [off: unknown, on: unknown],
) {
  const set = (on: boolean) => setSetting(store, key, values[Number(on)]);
  return checkbox(label, Boolean(store.scene.value.options[key]), set, store.isLocked(key));
}

const CONTROLS: [SettingKey, (store: Store) => unknown][] = [
  ["type", taskChoice],
  ["classWeights", weights],
  ["weights", rowWeights],
  ["probability", (store) => toggle(store, "probability", "Shade by probability", [false, true])],
  [
    "cross",
    (store) =>
      toggle(store, "cross", `Cross-validate in ${store.folds.value || DEFAULT_FOLDS} folds`, [
        0,
        DEFAULT_FOLDS,
      ]),
  ],
  ["transform", transformSwitch],
  ["scale", scaling],
  ["holdout", (store) => settingSlider(store, "holdout")],
];

/** The rarer options. They sit behind a disclosure, unless a scene has picked its controls one by one. */
export function morePanel(store: Store) {
  const parts = CONTROLS.map(([key, control]) => (offered(store, key) ? control(store) : nothing));
  if (parts.every((part) => part === nothing)) return nothing;
  return html`<details class="more" ?open=${!CONTROLS.every(([key]) => store.shows(key))}>
    <summary>More options${icon("chevron")}</summary>
    <div class="stack">${parts}</div>
  </details>`;
}
