// The mathematics of an SVM, slowly and obviously, to check the engine against.
import { pairs as neighbours, range, sum } from "d3-array";
import { expect } from "vitest";

const dot = (a, b) => sum(a, (value, column) => value * b[column]);
const factorial = (n) => (n === 0 ? 1 : n * factorial(n - 1));

export const kernels = {
  linear: dot,
  polynomial: (a, b, { gamma, coef0, degree }) => (coef0 + gamma * dot(a, b)) ** degree,
  quadratic: (a, b) => 1 + dot(a, b) + dot(a, b) ** 2,
  sigmoid: (a, b, { gamma, coef0 }) => Math.tanh(coef0 + gamma * dot(a, b)),
  radial: (a, b, { gamma }) => Math.exp(-gamma * sum(a, (value, column) => (value - b[column]) ** 2)),
  "truncated-radial": (a, b, { gamma, degree }) =>
    Math.exp(-gamma * (dot(a, a) + dot(b, b))) *
    sum(range(degree + 1), (order) => (2 * gamma * dot(a, b)) ** order / factorial(order)),
};

export const classPairs = (count) => range(count).flatMap((a) => range(a + 1, count).map((b) => [a, b]));

/** A machine's f at a point, in scaled units, and how far rounding may have moved that sum. */
export function evaluate({ scaling, parameters }, machine, x, point, kernel = kernels[parameters.kernel]) {
  const scaled = (row) =>
    row.map((value, column) => (value - scaling.center[column]) / scaling.scale[column]);
  const terms = machine.support.map(
    (row, i) => machine.coefficients[i] * kernel(scaled(x[row]), scaled(point), parameters),
  );
  return {
    f: terms.reduce((total, term) => total + term, machine.bias),
    rounding: 16 * Number.EPSILON * sum(terms, Math.abs),
  };
}

// Every formulation is put in one form. A row has a coefficient c within [low, high] and a wanted value of f,
// and the conditions are f ≥ wanted − tube while c can still rise, and f ≤ wanted + tube while c can still
// fall; a negative c swaps the tube's side in the first, and a positive c in the second.

function classification(model, y, index, coefficients) {
  const { type, cost, nu } = model.parameters;
  const pair = classPairs(model.classes.length)[index].map((at) => model.classes[at]);
  const rows = range(y.length).filter((row) => pair.includes(y[row]));
  // A ν solution is the C solution for the C at which Σα = νNC.
  const bound = type === "nu-classification" ? sum(coefficients, Math.abs) / (nu * rows.length) : cost;
  const conditions = rows.map((row) => {
    const high = bound * model.classWeights[model.classes.indexOf(y[row])];
    return y[row] === pair[1] ? { row, wanted: 1, low: 0, high } : { row, wanted: -1, low: -high, high: 0 };
  });
  return { conditions, total: 0, tube: 0 };
}

function regression({ parameters, scaling, tube }, y, coefficients) {
  const { type, cost, nu, epsilon, tolerance } = parameters;
  const { center, scale } = scaling.target ?? { center: 0, scale: 1 };
  if (type === "eps-regression") expect(tube / scale).toBeCloseTo(epsilon, 9);
  else {
    const used = sum(coefficients, Math.abs) / (cost * nu * y.length);
    expect(tube).toBeGreaterThanOrEqual(0);
    expect(used).toBeLessThan(1 + 1e-6);
    if (tube / scale > tolerance) expect(used).toBeCloseTo(1, 6);
  }
  const conditions = y.map((value, row) => ({
    row,
    wanted: (value - center) / scale,
    low: -cost,
    high: cost,
  }));
  return { conditions, total: 0, tube: tube / scale };
}

function problemOf(model, x, y, index) {
  const { type, nu } = model.parameters;
  const { coefficients } = model.machines[index];
  if (type.endsWith("regression")) return regression(model, y, coefficients);
  if (type !== "one-classification") return classification(model, y, index, coefficients);
  return {
    conditions: x.map((_, row) => ({ row, wanted: 0, low: 0, high: 1 })),
    total: nu * x.length,
    tube: 0,
  };
}

/** Checks that every machine is feasible and meets the KKT conditions within the model's tolerance. */
export function expectOptimal(model, x, y, kernel) {
  expect(model.status).toBe("optimal");
  expect(model.machines.length).toBe(classPairs(model.classes.length).length || 1);
  for (const [index, machine] of model.machines.entries()) {
    const { conditions, total, tube } = problemOf(model, x, y, index);
    const coefficientOf = new Map(machine.support.map((row, i) => [row, machine.coefficients[i]]));
    expect(neighbours(machine.support).every(([a, b]) => a < b)).toBe(true);
    expect(conditions.filter(({ row }) => coefficientOf.has(row)).length).toBe(machine.support.length);
    expect(Math.abs(sum(machine.coefficients) - total)).toBeLessThanOrEqual(
      1e-8 * sum(machine.coefficients, Math.abs),
    );

    for (const { row, wanted, low, high } of conditions) {
      const c = coefficientOf.get(row) ?? 0;
      const { f, rounding } = evaluate(model, machine, x, x[row], kernel);
      const slack = model.parameters.tolerance + rounding;
      const inBox = c >= low * (1 + 1e-9) && c <= high * (1 + 1e-9);
      const highEnough = c >= high * (1 - 1e-9) || f >= wanted - (c < 0 ? -tube : tube) - slack;
      const lowEnough = c <= low * (1 - 1e-9) || f <= wanted + (c > 0 ? -tube : tube) + slack;
      if (!(inBox && highEnough && lowEnough && Number.isFinite(f))) {
        expect.fail(
          `Machine ${index}, row ${row}: c = ${c} in [${low}, ${high}], f = ${f}, wanted ${wanted} ± ${tube}`,
        );
      }
    }
  }
}
