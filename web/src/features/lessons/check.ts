import * as v from "valibot";
import type { Rules } from "../../scene/permission.ts";
import type { Scene, SceneInput } from "../../scene/scene.ts";
import { KERNELS } from "../../scene/settings.ts";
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

/** What a step lets the student change. */
export function rulesOf({
  scene,
  fits,
}: {
  scene: Scene;
  fits?: { options: SceneInput["options"] }[];
}): Rules {
  const { controls, locked, view } = scene;
  const resolved = fits?.map(({ options: { cost, ...rest } = {} }) =>
    cost ? { ...rest, cost: Number(cost) } : rest,
  );
  return { controls, locked, view, fits: resolved };
}

/** Judges a student's scene, which has the `forbidden` changes. Without `measures`, the scene has no model. */
export function judge(check: Check, forbidden: string[], scene: Scene, measures?: Measures): Verdict {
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
  const [changed] = forbidden;
  if (changed) findings.push({ text: `This step allows no change to ${changed}`, met: false });
  return { solved: findings.every(({ met }) => met), findings };
}
