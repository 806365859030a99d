import * as v from "valibot";
import type { Scene } from "../../scene/scene.ts";
import {
  type ControlKey,
  KERNELS,
  SETTING_KEYS,
  type SettingKey,
  setting,
  settingOf,
} from "../../scene/settings.ts";
import { rounded } from "../../ui/format.ts";
import type { Measures } from "./measures.ts";

/** The numbers that a task can bound, with their names on the page. */
export const QUANTITIES = {
  errors: "Training errors",
  heldOutErrors: "Held-out errors",
  validationErrors: "Cross-validation errors",
  supportVectors: "Support vectors",
  atBound: "At the bound",
  margin: "Margin",
  alphaSum: "Σα",
  points: "Points",
  gamma: "γ",
  degree: "Degree",
  cost: "C",
};

export type Quantity = keyof typeof QUANTITIES;
type Bounds = number | { min?: number; max?: number };
export type Check = Partial<Record<Quantity, Bounds>> & {
  kernel?: string | string[];
  hardMargin?: boolean;
  separable?: boolean;
};

const range = v.pipe(
  v.strictObject(
    { min: v.optional(v.number()), max: v.optional(v.number()) },
    "Give a number, or min and max",
  ),
  v.check(({ min, max }) => min !== undefined || max !== undefined, "Give min, max or both"),
  v.check(({ min = -Infinity, max = Infinity }) => min <= max, "min is above max"),
);
const bounds = v.lazy((input) => (typeof input === "number" ? v.number() : range));
const kernel = v.picklist(Object.keys(KERNELS));

export const checkSchema = v.strictObject({
  ...Object.fromEntries(Object.keys(QUANTITIES).map((name) => [name, v.optional(bounds)])),
  kernel: v.optional(
    v.lazy((input) => (Array.isArray(input) ? v.pipe(v.array(kernel), v.nonEmpty()) : kernel)),
  ),
  hardMargin: v.optional(v.boolean()),
  separable: v.optional(v.boolean()),
});

/** One condition, with what the student has. It leaves the target out, since that may be the answer. */
export interface Finding {
  text: string;
  met: boolean;
}

export interface Verdict {
  solved: boolean;
  findings: Finding[];
}

/** The controls through which a field can change, where that is not just its own. */
const CHANGED_BY: Partial<Record<SettingKey | "points", ControlKey[]>> = {
  points: ["points", "type"],
  coef0: ["coef0", "kernel"],
  cost: ["cost", "type"],
  scale: ["scale", "points", "type"],
  erased: ["points"],
  columns: ["type"],
  target: ["type"],
  predictors: ["type"],
  subset: [],
  seed: [],
};

/** The first part of the problem that differs from the step's, though the step has no control for it. */
function forbiddenChange(start: Scene, scene: Scene): string | undefined {
  const open = (key: ControlKey) => (start.controls?.includes(key) ?? true) && !start.locked?.includes(key);
  if (open("data")) return undefined;
  const fields = [
    ...Object.keys(CHANGED_BY),
    "holdout",
    ...SETTING_KEYS.filter((key) => setting(key).option),
  ];
  return (fields as (SettingKey | "points")[]).find((key) => {
    if ((CHANGED_BY[key] ?? [key]).some(open)) return false;
    const [was, is] = [start, scene].map((each) => (key === "points" ? each.points : settingOf(each, key)));
    return was !== is && JSON.stringify(was) !== JSON.stringify(is);
  });
}

/** Judges a student's scene, from the step's own at `start`. Without `measures`, the scene has no model. */
export function judge(check: Check, start: Scene, scene: Scene, measures?: Measures): Verdict {
  if (!measures) return { solved: false, findings: [{ text: "No model yet", met: false }] };
  const { gamma, degree, cost, kernel } = scene.options;
  const values: Partial<Record<Quantity, number>> = {
    ...measures,
    points: scene.points.length,
    gamma,
    degree,
    cost,
  };
  const findings: Finding[] = [];
  if (check.kernel)
    findings.push({ text: `${KERNELS[kernel].name} kernel`, met: [check.kernel].flat().includes(kernel) });
  if (check.hardMargin !== undefined) {
    const hard = cost === Infinity && scene.options.type === "C-classification";
    findings.push({ text: hard ? "Hard margin" : "Soft margin", met: hard === check.hardMargin });
  }
  for (const [name, label] of Object.entries(QUANTITIES) as [Quantity, string][]) {
    const [wanted, value] = [check[name], values[name]];
    if (wanted === undefined) continue;
    const { min = -Infinity, max = Infinity } =
      typeof wanted === "number" ? { min: wanted, max: wanted } : wanted;
    const shown = value === undefined ? "none" : rounded(value, Number.isInteger(value) ? 9 : 3);
    findings.push({ text: `${label}: ${shown}`, met: value !== undefined && min <= value && value <= max });
  }
  const changed = forbiddenChange(start, scene);
  if (changed) findings.push({ text: `This step allows no change to ${changed}`, met: false });
  return { solved: findings.every(({ met }) => met), findings };
}
