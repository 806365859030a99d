import * as v from "valibot";
import { mistakeIn } from "../../scene/formulas.ts";
import { KERNELS } from "../../scene/kernel-list.ts";
import type { Scene } from "../../scene/scene.ts";
import { rounded, shownMargin } from "../../ui/format.ts";
import type { FormulaCheck, FormulaValues } from "./formula-checks.ts";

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
export type Check = Partial<Record<Quantity, Bounds>> &
  FormulaCheck & {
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

const formula = (role: "kernel" | "transform") =>
  v.pipe(
    v.string(),
    v.rawCheck(({ dataset, addIssue }) => {
      const mistake = dataset.typed ? mistakeIn(dataset.value, role) : undefined;
      if (mistake) addIssue({ message: mistake.message.replace(/\.$/, "") });
    }),
  );

export const checkSchema = v.strictObject({
  ...Object.fromEntries(Object.keys(QUANTITIES).map((name) => [name, v.optional(bounds)])),
  kernel: v.optional(
    v.lazy((input) => (Array.isArray(input) ? v.pipe(v.array(kernel), v.nonEmpty()) : kernel)),
  ),
  hardMargin: v.optional(v.boolean()),
  separable: v.optional(v.boolean()),
  formula: v.optional(formula("kernel")),
  transform: v.optional(v.pipe(v.array(formula("transform")), v.nonEmpty())),
  valid: v.optional(v.boolean()),
});

/** One condition, with what the student has. It leaves the target out, since that may be the answer. */
export interface Finding {
  text: string;
  met: boolean;
}

/** What is known of a scene and its model. A value that the model does not have is absent. */
export type Values = Partial<Record<Quantity, number>> &
  FormulaValues & { trained: boolean; separable?: boolean };

export function rangeOf(wanted: Bounds): { min?: number; max?: number } {
  return typeof wanted === "number" ? { min: wanted, max: wanted } : wanted;
}

export const isHard = ({ options }: Scene) =>
  options.cost === Infinity && options.type === "C-classification";

export function separability(separable?: boolean): string {
  if (separable === undefined) return "No answer on a hard margin";
  return separable ? "A hard margin exists" : "No hard margin exists";
}

export const validity = (valid?: boolean) => `${valid ? "Passes" : "Fails"} Mercer’s test`;

function bounded(name: Quantity, wanted: Bounds, value: number | undefined, asShown: boolean): Finding {
  if (value === undefined) return { text: `${QUANTITIES[name]}: none`, met: false };
  const { min = -Infinity, max = Infinity } = rangeOf(wanted);
  const holds = (number: number) => min <= number && number <= max;
  // 0.4496 must not show as 0.45 beside a cross, where 0.45 would do.
  const digits = Number.isInteger(value)
    ? 9
    : [3, 4, 6].find((n) => holds(Number(value.toPrecision(n))) === holds(value));
  const met = holds(value) || (asShown && name === "margin" && holds(shownMargin(value)));
  return { text: `${QUANTITIES[name]}: ${rounded(value, digits ?? 12)}`, met };
}

/** Tests each condition of a check. With `asShown`, a margin also holds if the readout's rounded figure does. */
export function conditionsOf(check: Check, scene: Scene, values: Values, asShown = false): Finding[] {
  if (!values.trained && check.separable !== false) return [{ text: "No model yet", met: false }];
  const { kernel } = scene.options;
  const findings: Finding[] = [];
  if (check.kernel)
    findings.push({ text: `${KERNELS[kernel].name} kernel`, met: [check.kernel].flat().includes(kernel) });
  if (check.hardMargin !== undefined)
    findings.push({
      text: isHard(scene) ? "Hard margin" : "Soft margin",
      met: isHard(scene) === check.hardMargin,
    });
  if (check.separable !== undefined)
    findings.push({ text: separability(values.separable), met: values.separable === check.separable });
  for (const name of ["formula", "transform"] as const) {
    const met = Boolean(values[name]);
    if (check[name] !== undefined)
      findings.push({ text: `${met ? "The" : "Not the"} ${name} asked for`, met });
  }
  if (check.valid !== undefined)
    findings.push({ text: validity(values.valid), met: values.valid === check.valid });
  for (const name of Object.keys(QUANTITIES) as Quantity[]) {
    const wanted = check[name];
    if (wanted !== undefined) findings.push(bounded(name, wanted, values[name], asShown));
  }
  return findings;
}
