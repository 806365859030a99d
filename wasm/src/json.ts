import * as v from "valibot";
import type { Model as CoreModel } from "../generated/engine.js";
import type { Engine } from "./engine.ts";
import { SvmError } from "./error.ts";
import { packMachines, unpackMachines } from "./machines.ts";
import { plain, publicParameters, publicScaling, readParameters, readScaling } from "./options.ts";
import type { Label, Model, Options } from "./types.ts";

const format = "svm-playground-model";
const version = 2;

const finite = v.pipe(v.number(), v.finite());
const numbers = v.array(finite);
const index = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(2 ** 30));
/** JSON has no infinity, so it is spelt out. */
const unbounded = v.pipe(v.union([finite, v.literal("Infinity")]), v.transform(Number));
const spell = (value: number): number | "Infinity" => (Number.isFinite(value) ? value : "Infinity");

const schema = v.object({
  format: v.literal(format),
  version: v.picklist([1, version], `this release reads only up to version ${version}`),
  status: v.picklist(["optimal", "stopped"]),
  parameters: v.object({
    type: v.string(),
    kernel: v.string(),
    gamma: finite,
    degree: finite,
    coef0: finite,
    cost: unbounded,
    nu: finite,
    epsilon: finite,
    tolerance: finite,
    formula: v.optional(v.string()),
    transform: v.optional(v.array(v.string())),
  }),
  scaling: v.object({
    center: numbers,
    scale: numbers,
    target: v.nullable(v.object({ center: finite, scale: finite })),
  }),
  origin: numbers,
  mean: numbers,
  rows: index,
  classes: v.pipe(
    v.union([numbers, v.array(v.string()), v.array(v.boolean())]),
    v.check((classes) => new Set<Label>(classes).size === classes.length, "a class is listed twice"),
  ),
  classWeights: numbers,
  weights: v.optional(numbers),
  support: v.array(index),
  supportVectors: v.array(numbers),
  machines: v.array(
    v.object({
      vectors: v.array(index),
      coefficients: numbers,
      bounded: v.array(v.boolean()),
      bias: finite,
      centredBias: finite,
      objective: finite,
      margin: v.nullable(unbounded),
      kktViolation: unbounded,
      slope: finite,
      intercept: finite,
    }),
  ),
  tube: finite,
  // Version 1 has neither.
  threshold: v.optional(finite),
  degenerate: v.optional(v.boolean(), false),
  probability: v.boolean(),
  sigma: finite,
});

const thresholdInVersion1 = ({ type, tolerance }: { type: string; tolerance: number }): number =>
  type === "one-classification" ? -tolerance : 0;

/** A model that version 1 can hold is written in it, so that earlier releases read it too. */
function versioned({ parameters, threshold, degenerate, weights }: CoreModel) {
  const builtIn = !["custom", "precomputed"].includes(parameters.kernel) && parameters.transform.length === 0;
  return builtIn && weights.length === 0 && threshold === thresholdInVersion1(parameters) && !degenerate
    ? ({ version: 1 } as const)
    : ({ version, threshold, degenerate } as const);
}

export function save(data: CoreModel, { classes, machines }: Model): v.InferInput<typeof schema> {
  const { values, columns } = data.supportVectors;
  const { transform, ...parameters } = publicParameters(data.parameters);
  const { center, scale, target = null } = publicScaling(data.scaling);
  return {
    format,
    ...versioned(data),
    status: data.optimal ? "optimal" : "stopped",
    parameters: {
      ...parameters,
      cost: spell(parameters.cost),
      ...(transform && { transform: [...transform] }),
    },
    scaling: { center, scale, target },
    origin: plain(data.origin),
    mean: plain(data.mean),
    rows: data.rows,
    classes: [...classes] as string[],
    classWeights: plain(data.classWeights),
    ...(data.weights.length > 0 && { weights: plain(data.weights) }),
    support: plain(data.support),
    supportVectors: Array.from(data.support, (_, k) =>
      plain(values.subarray(k * columns, (k + 1) * columns)),
    ),
    machines: unpackMachines(data.machines).map((machine, at) => ({
      ...machine,
      margin: machines[at].margin === null ? null : spell(machines[at].margin),
      kktViolation: spell(machine.kktViolation),
    })),
    tube: data.tube,
    probability: data.probability,
    sigma: data.sigma,
  };
}

const damaged = (fault: string): SvmError => new SvmError("invalid-input", `The model is damaged: ${fault}.`);

function parse(json: unknown): v.InferOutput<typeof schema> {
  const text = v.pipe(v.string(), v.parseJson(), schema);
  const result = v.safeParse(typeof json === "string" ? text : schema, json, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw damaged(`at ${v.getDotPath(issue) ?? "its top"}, ${issue.message.slice(0, 200)}`);
}

function thresholdOf({ version, threshold, parameters }: v.InferOutput<typeof schema>): number {
  if (version === 1) return thresholdInVersion1(parameters);
  if (threshold === undefined) throw damaged("it has no threshold");
  return threshold;
}

export function restore(engine: Engine, json: unknown): { data: CoreModel; names?: Label[] } {
  const saved = parse(json);
  const columns = saved.parameters.kernel === "precomputed" ? 1 : saved.mean.length;
  if (saved.supportVectors.some((vector) => vector.length !== columns)) {
    throw damaged("a support vector has the wrong number of columns");
  }
  const classes: Label[] = saved.classes;
  const names = classes.some((label) => typeof label !== "number") ? classes : undefined;
  const data: CoreModel = {
    parameters: readParameters(engine, saved.parameters as Options, columns),
    optimal: saved.status === "optimal",
    scaling: readScaling({ ...saved.scaling, target: saved.scaling.target ?? undefined }),
    origin: new Float64Array(saved.origin),
    mean: new Float64Array(saved.mean),
    rows: saved.rows,
    classes: Float64Array.from(classes, (label, k) => (names ? k : Number(label))),
    classWeights: new Float64Array(saved.classWeights),
    weights: new Float64Array(saved.weights ?? []),
    support: new Int32Array(saved.support),
    supportVectors: { values: new Float64Array(saved.supportVectors.flat()), columns },
    machines: packMachines(saved.machines),
    tube: saved.tube,
    threshold: thresholdOf(saved),
    degenerate: saved.degenerate,
    probability: saved.probability,
    sigma: saved.sigma,
    crossValidation: undefined,
  };
  engine.check(engine.core.validate(data));
  return { data, names };
}
