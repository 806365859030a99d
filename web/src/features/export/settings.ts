import { max } from "d3-array";
import type { Model, Parameters } from "../../../../wasm/src/types.ts";
import { taskOf } from "../../scene/scene.ts";

/** One argument of the call that trains, under e1071's name. */
export interface Setting {
  name: keyof Parameters;
  value: string | number;
  why?: string;
}

const alphas = (model: Model) => model.machines.flatMap(({ coefficients }) => coefficients.map(Math.abs));
const powerOfTen = (exponent: number) => Number(`1e${exponent}`);

function kernelSettings({ kernel, gamma, degree, coef0 }: Parameters): Setting[] {
  const polynomial = (degree: number, gamma: number, coef0: number): Setting[] => [
    { name: "degree", value: degree },
    { name: "gamma", value: gamma },
    { name: "coef0", value: coef0 },
  ];
  if (kernel === "quadratic") {
    const why =
      "The quadratic kernel 1 + t + t^2, with t = x.x', is (t + 1/2)^2 + 3/4. A constant in K leaves f alone.";
    return [{ name: "kernel", value: "polynomial", why }, ...polynomial(2, 1, 0.5)];
  }
  const used = { linear: [], polynomial: ["degree", "gamma", "coef0"], sigmoid: ["gamma", "coef0"] }[
    kernel as string
  ];
  return [
    { name: "kernel", value: kernel === "truncated-radial" || kernel === "custom" ? "radial" : kernel },
    ...polynomial(degree, gamma, coef0).filter(({ name }) => (used ?? ["gamma"]).includes(name)),
  ];
}

function costSetting(model: Model): Setting {
  const { cost } = model.parameters;
  if (cost < Infinity) return { name: "cost", value: cost };
  const largest = max(alphas(model)) ?? 1;
  const why = `The hard margin. There is no infinite cost, but any above the largest alpha, ${Number(largest.toPrecision(4))}, does the same.`;
  return { name: "cost", value: powerOfTen(Math.ceil(Math.log10(largest)) + 1), why };
}

function nuSetting(nu: number): Setting {
  if (nu < 1) return { name: "nu", value: nu };
  return {
    name: "nu",
    value: 0.999999,
    why: "At nu = 1 itself, every alpha is at its bound, and LIBSVM finds no bias.",
  };
}

/** How far below 0 a one-class f may be, and still count as inside. It shrinks with f. */
export const leeway = ({ threshold, parameters }: Model) => -(threshold ?? 0) || parameters.tolerance;

/** In ν-classification LIBSVM applies its tolerance before it divides f by ρ, which magnifies the error. */
function toleranceSetting(model: Model): Setting {
  const { tolerance } = model.parameters;
  if (leeway(model) < tolerance) {
    const why = "f is small here, so the tolerance must be too.";
    return { name: "tolerance", value: powerOfTen(Math.floor(Math.log10(leeway(model)))), why };
  }
  if (!model.rho) return { name: "tolerance", value: tolerance };
  const rho = Math.min(1, ...model.rho);
  const why = `LIBSVM magnifies f after it stops, so this is what gives f within ${tolerance}.`;
  return { name: "tolerance", value: powerOfTen(Math.floor(Math.log10(tolerance * rho))), why };
}

export function settingsOf(model: Model): Setting[] {
  const { type, nu, epsilon } = model.parameters;
  const settings = kernelSettings(model.parameters);
  if (type === "C-classification" || taskOf(type) === "curve") settings.push(costSetting(model));
  if (type.startsWith("nu") || type === "one-classification") settings.push(nuSetting(nu));
  if (type === "eps-regression") {
    const why = model.scaling.target && "In standard deviations of the target.";
    settings.push({ name: "epsilon", value: epsilon, why });
  }
  return [...settings, toleranceSetting(model)];
}
