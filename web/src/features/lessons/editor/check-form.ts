import { html, nothing } from "lit";
import { inputNames, libraryTransform, textsOf } from "../../../scene/formulas.ts";
import { KERNELS } from "../../../scene/kernel-list.ts";
import type { Scene } from "../../../scene/scene.ts";
import { setting } from "../../../scene/settings.ts";
import { checkbox } from "../../../ui/fields.ts";
import { rounded } from "../../../ui/format.ts";
import {
  type Check,
  isHard,
  QUANTITIES,
  type Quantity,
  rangeOf,
  separability,
  type Values,
  validity,
} from "../check.ts";
import type { Draft } from "./draft.ts";
import { numberIn, shortBox } from "./editor-fields.ts";

/** Bounds that the present value meets, on the side that a task usually asks for. */
function suggested(name: Quantity, value: number): Check[Quantity] {
  const unit = 10 ** (Math.floor(Math.log10(value || 1)) - 1);
  const [min, max] = [Math.floor, Math.ceil].map((round) =>
    Number((round(value / unit) * unit).toPrecision(3)),
  );
  if (name === "margin") return { min };
  if (name === "alphaSum")
    return { min: Number((min - unit).toPrecision(3)), max: Number((max + unit).toPrecision(3)) };
  return ["points", "gamma", "degree", "cost"].includes(name) ? value : { max: value };
}

/** The conditions that a task can have, each with what the playground has now. Ticking one takes that value. */
export function checkForm(draft: Draft, check: Check, scene: Scene, values?: Values) {
  const set = (name: keyof Check, wanted: (old: Check) => unknown) =>
    draft.changeStep(({ check: old = {} }) => {
      const kept = Object.entries({ ...old, [name]: wanted(old) }).filter(([, value]) => value !== undefined);
      return { check: kept.length ? Object.fromEntries(kept) : undefined };
    });
  const condition = (name: keyof Check, label: string, present: unknown) =>
    check[name] === undefined && present === undefined
      ? nothing
      : checkbox(label, check[name] !== undefined, (on) => set(name, () => (on ? present : undefined)));

  const quantity = (name: Quantity) => {
    const [value, wanted] = [values?.[name], check[name]];
    const unused = (name === "gamma" || name === "degree") && !setting(name).applies?.(scene);
    const present =
      value !== undefined && Number.isFinite(value) && !unused ? suggested(name, value) : undefined;
    const end = (side: "min" | "max", label: string) =>
      shortBox(
        `${QUANTITIES[name]}, ${label}`,
        rangeOf(wanted ?? {})[side],
        (text) => set(name, (old) => ({ ...rangeOf(old[name] ?? {}), [side]: numberIn(text) })),
        "any",
      );
    const now = value === undefined ? "none" : rounded(value, Number.isInteger(value) ? 9 : 3);
    return html`${condition(name, `${QUANTITIES[name]}: ${now}`, present)}
      ${wanted === undefined ? nothing : html`<div class="row bounds">from ${end("min", "at least")} to ${end("max", "at most")}</div>`}`;
  };

  const [typed] = textsOf(scene.options, "formula");
  const transform = libraryTransform(scene, inputNames(scene));
  const kernels = [check.kernel ?? scene.options.kernel].flat() as (keyof typeof KERNELS)[];
  const [hard, separable] = [check.hardMargin ?? isHard(scene), check.separable ?? values?.separable];
  return html`<fieldset><legend class="name">A task: what must hold</legend>
    <p class="help">Solve it on the playground, and tick the values that count.</p>
    ${(Object.keys(QUANTITIES) as Quantity[]).map(quantity)}
    ${condition("kernel", `${kernels.map((name) => KERNELS[name].name).join(" or ")} kernel`, scene.options.kernel)}
    ${condition("formula", `The formula ${check.formula ?? typed}, however it is written`, transform ? undefined : typed)}
    ${condition("transform", `The transform ${(check.transform ?? transform)?.join(", ")}`, transform)}
    ${[true, false].map((valid) => (typed || check.valid === valid ? checkbox(validity(valid), check.valid === valid, (on) => set("valid", () => (on ? valid : undefined))) : nothing))}
    ${condition("hardMargin", hard ? "Hard margin is on" : "Hard margin is off", hard)}
    ${condition("separable", separability(separable), separable)}
  </fieldset>`;
}
