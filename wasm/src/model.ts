import type { Model as CoreModel, Description, Rows } from "../generated/engine.js";
import type { Engine } from "./engine.ts";
import { invalid } from "./invalid.ts";
import { save } from "./json.ts";
import { type CoreMachine, unpackMachines } from "./machines.ts";
import { type Call, plain, publicParameters, publicScaling, regresses } from "./options.ts";
import { readPoints } from "./points.ts";
import { decode, readLabels, readTargets } from "./targets.ts";
import type {
  CrossValidation,
  FieldRequest,
  Label,
  Machine,
  Model,
  Parameters,
  Points,
  Scaling,
  Targets,
} from "./types.ts";
import { readView } from "./view.ts";

function publicMachine(machine: CoreMachine, rows: Int32Array): Machine {
  const { vectors, coefficients, bounded, bias, objective, margin, kktViolation } = machine;
  for (let k = 0; k < vectors.length; k++) vectors[k] = rows[vectors[k]];
  return { support: vectors, coefficients, bounded, bias, objective, margin, kktViolation };
}

function publicValidation({ crossValidation }: CoreModel, regression: boolean): CrossValidation | undefined {
  if (!crossValidation) return undefined;
  const folds = plain(crossValidation.folds);
  return regression
    ? { meanSquaredError: crossValidation.error, folds }
    : { accuracy: 1 - crossValidation.error, folds: folds.map((error) => 1 - error) };
}

/** Holds only JavaScript data, which each method hands to the core. */
export class TrainedModel implements Model {
  readonly status: Model["status"];
  readonly parameters: Parameters;
  readonly columns: number;
  readonly classes: Label[];
  readonly classWeights: number[];
  readonly support: number[];
  declare readonly machines: Machine[];
  readonly scaling: Scaling;
  readonly tube?: number;
  readonly threshold?: number;
  readonly degenerate?: boolean;
  readonly sigma?: number;
  readonly crossValidation?: CrossValidation;

  readonly #engine: Engine;
  readonly #data: CoreModel;
  readonly #names?: Label[];
  readonly #call?: Call;
  #machines?: Machine[];
  #fitted?: Label[];
  #description?: Description;
  #confusion?: number[][];

  constructor(engine: Engine, data: CoreModel, names?: Label[], call?: Call) {
    this.#engine = engine;
    this.#data = data;
    this.#names = names;
    this.#call = call;
    Object.defineProperty(this, "machines", TrainedModel.#lazyMachines);
    this.status = data.optimal ? "optimal" : "stopped";
    this.parameters = publicParameters(data.parameters);
    this.columns = data.mean.length;
    this.classes = decode(data.classes, names);
    this.classWeights = plain(data.classWeights);
    this.support = plain(data.support);
    this.scaling = publicScaling(data.scaling);
    const regression = regresses(this.parameters.type);
    if (regression) this.tube = data.tube;
    if (this.parameters.type === "one-classification") {
      this.threshold = data.threshold;
      this.degenerate = data.degenerate;
    }
    if (regression && data.probability) this.sigma = data.sigma;
    this.crossValidation = publicValidation(data, regression);
  }

  /** The core's form of a model that a caller has passed as `name`. */
  static dataOf(name: string, model: unknown): CoreModel {
    if (!(model instanceof TrainedModel)) throw invalid(name, model, "a model from train or fromJSON");
    return model.#data;
  }

  /**
   * With many classes the machines' arrays are far larger than the data, so they are made when first read. The
   * getter is each model's own, so that a copy of the model has them too.
   */
  static readonly #lazyMachines: PropertyDescriptor = {
    enumerable: true,
    get(this: TrainedModel) {
      return this.#readMachines();
    },
  };

  #readMachines(): Machine[] {
    if (this.#machines) return this.#machines;
    const { machines, support } = this.#data;
    this.#machines = unpackMachines(machines).map((machine) => publicMachine(machine, support));
    if (this.#call && ["custom", "precomputed"].includes(this.parameters.kernel))
      this.#findMarginsOnDemand(this.#call);
    return this.#machines;
  }

  /** Predicting every row can cost as much as training, so it waits until it is asked for. */
  get fitted(): Label[] | undefined {
    const call = this.#call;
    this.#fitted ??= call && this.#decode(this.#engine.core.fitted(this.#data, call.x, call.y.values));
    return this.#fitted;
  }

  get confusion(): number[][] | undefined {
    if (this.#confusion || !this.#call || this.classes.length === 0) return this.#confusion;
    const { classes, fitted = [] } = this;
    const table = classes.map(() => classes.map(() => 0));
    decode(this.#call.y.values, this.#names).forEach((actual, row) => {
      table[classes.indexOf(fitted[row])][classes.indexOf(actual)]++;
    });
    this.#confusion = table;
    return table;
  }

  get definite(): boolean | null {
    return this.#describe().definite ?? null;
  }

  get features(): number | null {
    return this.#describe().features ?? null;
  }

  get supportKinds(): Uint8Array {
    return this.#describe().supportKinds;
  }

  get rho(): number[] | undefined {
    const { rho } = this.#describe();
    return rho.length > 0 ? plain(rho) : undefined;
  }

  predict(x: Points): Label[] {
    return this.#decode(this.#engine.core.predict(this.#data, this.#read(x)));
  }

  decisionValues(x: Points): Float64Array {
    return this.#engine.check(this.#engine.core.decisionValues(this.#data, this.#read(x)));
  }

  probabilities(x: Points): Float64Array {
    return this.#engine.check(this.#engine.core.probabilities(this.#data, this.#read(x)));
  }

  field(request: FieldRequest): Float32Array {
    return this.#engine.check(
      this.#engine.core.field(this.#data, readView(this.#engine, request, this.columns)),
    );
  }

  error(x: Points, y: Targets): number {
    return this.#engine.check(this.#engine.core.predictionError(this.#data, this.#read(x), this.#encode(y)));
  }

  toJSON(): object {
    return save(this.#data, this);
  }

  /** Whether such a kernel has a margin at all takes a test that can cost more than the training did. */
  #findMarginsOnDemand({ x, y }: Call): void {
    const { core, check } = this.#engine;
    for (const [at, machine] of this.machines.entries()) {
      let known: { margin?: number } | undefined;
      const get = () => {
        known ??= this.status === "optimal" ? check(core.optimality(this.#data, at, x, y.values)) : {};
        return known.margin ?? null;
      };
      Object.defineProperty(machine, "margin", { get });
    }
  }

  #describe(): Description {
    const { core, check } = this.#engine;
    this.#description ??= check(core.describe(this.#data, this.#call?.y.values ?? new Float64Array()));
    return this.#description;
  }

  #read(x: Points): Rows {
    return readPoints(x, { columns: this.columns }, this.#engine.limits);
  }

  /** A label that the model has never met matches no prediction. */
  #encode(y: Targets): Float64Array {
    if (this.parameters.type === "one-classification") return new Float64Array();
    if (regresses(this.parameters.type)) return readTargets(y, true, 0).values;
    return readLabels(y, this.#names);
  }

  #decode(predicted: Float64Array | undefined): Label[] {
    const values = this.#engine.check(predicted);
    return decode(values, this.parameters.type === "one-classification" ? [false, true] : this.#names);
  }
}
