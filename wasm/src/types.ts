export type Label = string | number | boolean;

/** Rows of numbers, or one flat array that holds the rows one after another. */
export type Points = readonly ArrayLike<number>[] | ArrayLike<number>;

/** Labels to classify, numbers to regress on, or `null` for one class. */
export type Targets = ArrayLike<Label> | null;

export type SvmType =
  "C-classification" | "nu-classification" | "one-classification" | "eps-regression" | "nu-regression";

/** `"truncated-radial"` is the Gaussian with its Taylor series cut after the term of order `degree`. */
export type KernelName = "radial" | "linear" | "polynomial" | "sigmoid" | "quadratic" | "truncated-radial";

/** The kernel sees (x − center) / scale. An unscaled column has center 0 and scale 1. */
export interface Scaling {
  center: number[];
  scale: number[];
  /** The same for y, in a regression that scales it. */
  target?: { center: number; scale: number };
}

/** Names and defaults are those of R's `e1071::svm`. */
export interface Options {
  type?: SvmType;
  /** With `"precomputed"`, x is the matrix of K, and a point to predict is its values of K with the training rows. */
  kernel?: KernelName | "custom" | "precomputed";
  /** K(u, v) for the custom kernel, in R's notation. */
  formula?: string;
  /** A formula in x1, x2, … for each coordinate of z = Φ(x). It comes before scaling, and the kernel sees z. */
  transform?: readonly string[];
  gamma?: number;
  degree?: number;
  coef0?: number;
  /** `Infinity` asks for the hard margin. */
  cost?: number;
  nu?: number;
  epsilon?: number;
  tolerance?: number;
  scale?: boolean | readonly boolean[] | Scaling;
  classWeights?: Readonly<Record<string, number>> | "inverse" | "balanced";
  /** For each row, what multiplies its bound on α. */
  weights?: ArrayLike<number>;
  probability?: boolean;
  /** The number of cross-validation folds, or 0 for none. */
  cross?: number;
  seed?: number;
  /** In MB. */
  cacheSize?: number;
  shrinking?: boolean;
  /** In milliseconds. */
  timeLimit?: number;
  /** An earlier model, whose data may differ by a few rows. It changes the speed, not the answer. */
  warmStart?: Model;
}

/** The options that define a model's problem, with the defaults filled in. */
export type Parameters = Required<
  Pick<Options, "type" | "kernel" | "gamma" | "degree" | "coef0" | "cost" | "nu" | "epsilon" | "tolerance">
> &
  Pick<Options, "formula" | "transform">;

/** One function f = Σ coefficient·K + bias, on the scaled data. */
export interface Machine {
  /** Row indexes, ascending. */
  support: number[];
  /** α·y for each of `support`. */
  coefficients: number[];
  /** For each of `support`, whether α is at its upper bound. */
  bounded: boolean[];
  bias: number;
  /** The minimum of the dual, ½αᵀQα + pᵀα. */
  objective: number;
  /** 1/‖w‖. It is `null` for an indefinite kernel, and `Infinity` where w = 0. For a formula or a matrix, reading it
   * runs Mercer's test on the training rows, once. */
  margin: number | null;
  /** The largest violation of the optimality conditions, with the error in computing it. */
  kktViolation: number;
}

export interface CrossValidation {
  /** Classification and one-class: the share of held-out rows predicted rightly, from 0 to 1. */
  accuracy?: number;
  /** Regression: in y's units, squared. */
  meanSquaredError?: number;
  /** The same measure for each fold. */
  folds: number[];
}

export interface FieldRequest {
  x: readonly [number, number];
  /** May be left out for a model of one column. */
  y?: readonly [number, number];
  width: number;
  height: number;
  /** The columns along x and y: [0, 1] by default. */
  axes?: readonly [number, number];
  /** One value a column, of which the two `axes` are ignored. The default is the training mean. */
  at?: ArrayLike<number>;
  /** Any plane, in place of `axes`: the pixel (x, y) is the point at + x·u + y·v. Each has one value a column. */
  directions?: readonly [u: ArrayLike<number>, v: ArrayLike<number>];
  /**
   * `"decision"`, the default, gives one plane a machine, and `"probabilities"` one a class. `"vote"` gives
   * two: the index of the predicted class, then its lead, the least |f| among that class's machines.
   */
  output?: "decision" | "probabilities" | "vote";
}

export interface Model {
  /** Only the caller's own `timeLimit`, or an unfinished `steps`, gives `"stopped"`. */
  readonly status: "optimal" | "stopped";
  readonly parameters: Parameters;
  readonly columns: number;
  /** Sorted: numbers by value, text by code point. Empty for regression and one-class. */
  readonly classes: Label[];
  /** What multiplies `cost` for each of `classes`. */
  readonly classWeights: number[];
  readonly support: number[];
  /** For each of `support`: 1 where α is below its bound, 2 where it is at it, and 3 where its machines differ. */
  readonly supportKinds: Uint8Array;
  /** Whether the kernel is positive semidefinite, so that training is convex. `null` for a formula or a matrix. */
  readonly definite: boolean | null;
  /** How many features the kernel's Φ has: `Infinity` for the Gaussian, and `null` where no Φ is known. */
  readonly features: number | null;
  /** ν-classification: for each machine, the ρ by which f has been divided. Absent after `fromJSON`. */
  readonly rho?: number[];
  /** One for each pair of classes, in the order (0,1), (0,2), …, (1,2), …; else just one. */
  readonly machines: Machine[];
  readonly scaling: Scaling;
  /** Regression: the half-width of the tube, in y's units. ν-regression finds it. */
  readonly tube?: number;
  /** One class: a point is inside where f is at least this, which is a little below 0. */
  readonly threshold?: number;
  /** One class: f is 0 everywhere, so the model tells no points apart and counts them all as inside. */
  readonly degenerate?: boolean;
  /** Regression with `probability`: the scale of a Laplace law for the residuals, as in e1071. */
  readonly sigma?: number;
  /** The predictions for the training rows. Absent after `fromJSON`. */
  readonly fitted?: Label[];
  /** `confusion[predicted][actual]` on the training rows, in the order of `classes`. */
  readonly confusion?: number[][];
  readonly crossValidation?: CrossValidation;
  predict(x: Points): Label[];
  /** One row of machines a point. Positive favours the later class of the pair. */
  decisionValues(x: Points): Float64Array;
  /** One row of classes a point. Needs `probability: true`. */
  probabilities(x: Points): Float64Array;
  /** Values at the pixel centres, row 0 at the top, plane after plane. */
  field(request: FieldRequest): Float32Array;
  /** The share of rows predicted wrongly (for one class, called outliers), or the mean squared error. */
  error(x: Points, y: Targets): number;
  toJSON(): object;
}

export interface Progress {
  /** A rough share of the work done, from 0 to 1. It never falls. */
  fraction: number;
}

export interface Control {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export interface Step {
  /** 0 is the starting point. */
  iteration: number;
  /** The two rows whose α this step moved; `null` at the start. */
  pair: [number, number] | null;
  objective: number;
  violation: number;
  /** The model so far. The last step's is `"optimal"`. */
  model: Model;
}

export type Tunable = "cost" | "gamma" | "degree" | "coef0" | "nu" | "epsilon";
export type Grid = Partial<Record<Tunable, readonly number[]>>;

/** One cell of a grid, with its cross-validated error, as `Model.error` measures it. */
export type TuneResult = Partial<Record<Tunable, number>> & {
  /** `NaN` where the cell has no model; `failure` then says why. */
  error: number;
  /** The standard deviation of the error over the folds. */
  dispersion: number;
  failure?: string;
};

export interface Tuning {
  best: TuneResult;
  /** Every cell, with the grid's first key changing fastest. */
  results: TuneResult[];
}

export interface TuneControl extends Control {
  /** Called as each cell is finished, with its index in `results`. */
  onResult?: (result: TuneResult, index: number) => void;
}

export interface Trainer {
  train(x: Points, y: Targets, options?: Options): Model;
  /** The same model, computed in slices of a few milliseconds. */
  trainAsync(x: Points, y: Targets, options?: Options, control?: Control): Promise<Model>;
  /** Plain SMO from its start, one pair at a time. It takes at most two classes. */
  steps(x: Points, y: Targets, options?: Options): IterableIterator<Step>;
  /** Cross-validates every cell of the grid, on `options.cross` folds or else 10. */
  tune(x: Points, y: Targets, options: Options, grid: Grid): Tuning;
  tuneAsync(x: Points, y: Targets, options: Options, grid: Grid, control?: TuneControl): Promise<Tuning>;
  /** The scaling that `train` would use for these options. */
  scaling(x: Points, y: Targets, options?: Options): Scaling;
  /** Takes what `toJSON` gave, or that as text. */
  fromJSON(json: unknown): Model;
  /** The size of the engine's memory, in bytes. */
  memory(): number;
}
