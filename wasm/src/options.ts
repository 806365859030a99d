import type {
  Parameters as CoreParameters,
  Scaling as CoreScaling,
  Request,
  Rows,
} from "../generated/engine.js";
import type { Engine } from "./engine.ts";
import { SvmError } from "./error.ts";
import { readFormula, readTransform } from "./formula/encode.ts";
import { boolean, checkKeys, choice, invalid, isList, isRecord, number, numbers, show } from "./invalid.ts";
import { readPoints } from "./points.ts";
import { type Encoded, readTargets } from "./targets.ts";
import type { Options, Parameters, Scaling, SvmType } from "./types.ts";

export const tunables = ["cost", "gamma", "degree", "coef0", "nu", "epsilon"] as const;
const numericParameters = [...tunables, "tolerance"] as const;
const numericSettings = ["cross", "seed", "cacheSize", "timeLimit"] as const;
const switches = ["probability", "shrinking"] as const;
const names: readonly (keyof Options)[] = [
  "type",
  "kernel",
  ...numericParameters,
  ...numericSettings,
  ...switches,
  "scale",
  "classWeights",
  "weights",
  "formula",
  "transform",
  "warmStart",
];

export const regresses = (type: SvmType): boolean => type.endsWith("regression");

/** The core checks each number's range. `columns` are x's, which its formulas may name. */
export function readParameters(
  { defaults, types, kernels }: Engine,
  options: Options,
  columns?: number,
): CoreParameters {
  const parameters = { ...defaults.parameters };
  if (options.type !== undefined) parameters.type = choice("type", options.type, types);
  if (options.kernel !== undefined) parameters.kernel = choice("kernel", options.kernel, kernels);
  if (options.transform !== undefined) parameters.transform = readTransform(options.transform, columns);
  if (options.formula !== undefined) {
    parameters.formula = readFormula(options.formula, parameters.transform.length || columns);
    if (options.kernel === undefined) parameters.kernel = "custom";
  }
  for (const name of numericParameters) {
    if (options[name] !== undefined) parameters[name] = number(name, options[name]);
  }
  return parameters;
}

export function publicParameters({ formula, transform, ...parameters }: CoreParameters): Parameters {
  return {
    ...parameters,
    ...(formula.text && { formula: formula.text }),
    ...(transform.length > 0 && { transform: transform.map(({ text }) => text) }),
  } as Parameters;
}

export function readScaling(scaling: Scaling): CoreScaling {
  checkKeys("scale", scaling, ["center", "scale", "target"]);
  const { target = { center: 0, scale: 1 } } = scaling;
  checkKeys("scale.target", target, ["center", "scale"]);
  const center = numbers("scale.center", scaling.center);
  if (center.length === 0) throw invalid("The length of scale.center", 0, "the number of columns");
  return {
    center,
    scale: numbers("scale.scale", scaling.scale),
    targetCenter: number("scale.target.center", target.center),
    targetScale: number("scale.target.scale", target.scale),
  };
}

export function publicScaling({ center, scale, targetCenter, targetScale }: CoreScaling): Scaling {
  const scaling: Scaling = { center: plain(center), scale: plain(scale) };
  if (targetCenter !== 0 || targetScale !== 1) scaling.target = { center: targetCenter, scale: targetScale };
  return scaling;
}

/** Many times faster than `Array.from`, which goes through an iterator. */
export function plain(values: ArrayLike<number>): number[] {
  const list = new Array<number>(values.length);
  for (let k = 0; k < values.length; k++) list[k] = values[k];
  return list;
}

function readScale(scale: Options["scale"], request: Request): void {
  if (isList(scale)) {
    if (scale.length === 0) throw invalid("The length of scale", 0, "the number of columns");
    request.scaledColumns = Uint8Array.from(scale, (chosen, k) => Number(boolean(`scale[${k}]`, chosen)));
  } else if (isRecord(scale)) {
    request.scaling = readScaling(scale as Scaling);
  } else if (scale !== undefined) {
    request.scale = boolean("scale", scale);
  }
}

function readWeights(weights: unknown, y: Encoded, request: Request): void {
  if (weights === "inverse" || weights === "balanced") {
    request[`${weights}Weights`] = true;
    return;
  }
  if (!isRecord(weights))
    throw invalid("classWeights", weights, 'an object of weights by label, "balanced" or "inverse"');
  if (request.parameters.type !== "C-classification") {
    throw new SvmError(
      "invalid-input",
      "classWeights multiply the cost, so only C-classification takes them.",
      [],
      { option: "classWeights" },
    );
  }
  const labels = (y.names ?? [...new Set(y.values)].sort((a, b) => a - b)).map(String);
  request.classWeights = new Float64Array(labels.length).fill(1);
  for (const [label, weight] of Object.entries(weights)) {
    if (!labels.includes(label)) {
      throw invalid(
        "A key of classWeights",
        label,
        `one of the classes: ${labels.slice(0, 20).map(show).join(", ")}`,
      );
    }
    request.classWeights[labels.indexOf(label)] = number(`classWeights[${show(label)}]`, weight);
  }
}

/** The arguments of `train`, as the core takes them. */
export interface Call {
  x: Rows;
  y: Encoded;
  request: Request;
}

export function readCall(engine: Engine, x: unknown, y: unknown, options: Options = {}): Call {
  checkKeys("the options", options, names);
  const { defaults, limits } = engine;
  const points = readPoints(x, { rows: isList(y) ? y.length : undefined }, limits);
  const parameters = readParameters(engine, options, points.columns);
  if (y === null && options.type === undefined) parameters.type = "one-classification";
  const { type } = parameters;
  const targets =
    type === "one-classification"
      ? { values: new Float64Array() }
      : readTargets(y, regresses(type), limits.classes);

  const request = { ...defaults, parameters };
  for (const name of numericSettings)
    if (options[name] !== undefined) request[name] = number(name, options[name]);
  for (const name of switches) if (options[name] !== undefined) request[name] = boolean(name, options[name]);
  readScale(options.scale, request);
  if (options.weights !== undefined) {
    request.weights = numbers("weights", options.weights);
    if (request.weights.length === 0) throw invalid("The length of weights", 0, "the number of rows");
  }
  if (options.classWeights !== undefined) readWeights(options.classWeights, targets, request);
  return { x: points, y: targets, request };
}
