import type { KernelName, Label, Scaling, SvmType } from "../../../wasm/src/types.ts";

/** `null` is a missing value. */
export type Cell = Label | null;
export type Row = readonly Cell[];
export type Range = readonly [number, number];
export type Task = "classify" | "outliers" | "curve";

export interface Viewport {
  x: Range;
  y: Range;
}

/** A rule that a row must meet to be used. Without a column it tests the row's number, from 1. */
export interface Condition {
  column?: string;
  values?: readonly Label[];
  min?: number;
  max?: number;
}

/** One step that prepared the table, and that any later table goes through too. */
export type Recoding =
  /** A label that differs from one of these only in case or spacing becomes that one. */
  | { column: string; merge: readonly string[] }
  /** `column` holds two classes: this label of `from`, and the rest. */
  | { column: string; from: string; one: Label }
  /** `column` holds two classes: whether `from` is above this number or not. */
  | { column: string; from: string; above: number };

/** How the held-out rows are chosen, where they are not spread evenly. */
export type Split =
  /** At random within each class: `count` of them, or else the share `holdout`. */
  | { seed: number; count?: number }
  /** Those with this value in a column. `file` names the test file, where they were attached from one. */
  | { column: string; value: Label; file?: string };

/** The plane of the first two principal components. */
export interface Components {
  /** Of the variance, along each. */
  shares: readonly [number, number];
  /** A row's coordinate on a component is the sum over these predictors of its loading × (value − center) / scale. */
  loadings: readonly (readonly [
    name: string,
    center: number,
    scale: number,
    first: number,
    second: number,
  ])[];
}

/** A matrix of K has no points to plot, so the page lacks the library's `"precomputed"`. */
export type KernelChoice = KernelName | "custom";

export interface SceneOptions {
  type: SvmType;
  kernel: KernelChoice;
  /** The custom kernel's text, as it was typed. */
  formula?: string;
  /** A formula for each coordinate of z, which may call the predictors by their names. */
  transform?: readonly string[];
  gamma: number;
  degree: number;
  coef0: number;
  cost: number;
  nu: number;
  epsilon: number;
  tolerance: number;
  scale: boolean | readonly boolean[] | Scaling;
  classWeights?: Readonly<Record<string, number>> | "inverse" | "balanced";
  /** The column whose numbers multiply each row's bound on α. */
  weights?: string;
  cross: number;
  probability: boolean;
}

/** What a task had, that another task has no place for. */
export interface TaskSettings extends Pick<OptionsInput, "type" | "cost" | "scale"> {
  target?: string | null;
  predictors?: readonly string[];
}

/** What the visitor makes, and Undo takes back: the data and the model's options. */
export interface Work {
  version: 1;
  /** Where the points first came from. */
  dataset?: string;
  size?: number;
  noise?: number;
  seed: number;
  columns: readonly string[];
  target: string | null;
  predictors: readonly string[];
  points: readonly Row[];
  /** The order in which classes take their colours and shapes. */
  classes: readonly Label[];
  subset: readonly Condition[];
  /** The share of rows kept out of training. */
  holdout: number;
  split?: Split;
  /** What was done to the table before it became `points`, in order. */
  recode?: readonly Recoding[];
  /** The serial numbers of the rows erased under a holdout, ascending. Their gaps keep the split in place. */
  erased?: readonly number[];
  options: SceneOptions;
  /** What going back to an earlier task restores. */
  otherTasks?: Partial<Record<Task, TaskSettings>>;
  /** Whether the points are a table that the visitor opened, which stays out of the address. */
  private?: boolean;
}

/** How the work is looked at. Undo leaves it alone. */
export interface Outlook {
  /** The horizontal and vertical columns, or `COMPONENT_AXES` in either order. */
  axes: readonly string[];
  components?: Components;
  /** Where the slice cuts the predictors that are not on an axis. */
  at: Readonly<Record<string, Label>>;
  viewport: Viewport;
  view?: string;
}

/** What the host decides, and the visitor cannot change. */
export interface Policy {
  /** The settings and parts of the page to show; all of them where absent. */
  controls?: readonly string[];
  locked?: readonly string[];
  theme?: "light" | "dark";
  /** Larger text and marks, for a projector. */
  present?: boolean;
  /** `false` leaves out the table of points. */
  pointTable?: boolean;
}

/** A place in a lesson, and the progress so far. */
export interface Bookmark {
  /** A built-in lesson's name, or a lecturer's own lesson, packed. */
  lesson?: string;
  /** The lesson's step, from 1. */
  step?: number;
  /** The student's answers, packed. */
  answers?: string;
  /** The visitor's own scene, where the rest is the step's. Without it, the rest is the visitor's own. */
  behind?: Scene;
}

/** A scene with every default filled in. It is never changed in place. */
export interface Scene extends Work, Outlook, Policy, Bookmark {}

type OptionsInput = Partial<Omit<SceneOptions, "cost">> & { cost?: number | "Infinity" };

/** A scene as users write it. `null` lifts a part of the host's policy. */
export type SceneInput = Partial<Omit<Scene, "options" | "behind" | keyof Policy>> & {
  [Key in keyof Policy]: Policy[Key] | null;
} & { options?: OptionsInput; behind?: SceneInput };

export const LIMITS = {
  rows: 100_000,
  columns: 10_000,
  cells: 10_000_000,
  classes: 100,
  linkCells: 300_000,
  steps: 100,
  undo: 200,
};

export const COMPONENT_AXES = ["Component 1", "Component 2"];
export const WEIGHTED_TYPES: readonly SvmType[] = ["C-classification", "eps-regression"];

export const DRAWN_COLUMNS = ["x1", "x2", "class"];
export const DRAWN_CLASSES = [..."ABCDEFGH"];

export function taskOf(type: SvmType): Task {
  if (type === "one-classification") return "outliers";
  return type.endsWith("regression") ? "curve" : "classify";
}

/** Drawn points have no units, so they train unscaled and are shown on equal axes. */
export function isDrawn({ columns }: Pick<Scene, "columns">): boolean {
  return columns[0] === DRAWN_COLUMNS[0] && columns[1] === DRAWN_COLUMNS[1];
}

/** Whether `scale` holds a scaling's numbers, and does not just say to scale. */
export function isFixedScaling(scale: SceneOptions["scale"]): scale is Scaling {
  return typeof scale === "object" && !Array.isArray(scale);
}

export function withOptions(scene: Scene, options: Partial<SceneOptions>): Scene {
  return { ...scene, options: { ...scene.options, ...options } };
}

/** The form that survives `JSON.stringify`, which has no infinity. */
export function toJSON(scene: Scene): SceneInput {
  const { cost } = scene.options;
  const options = { ...scene.options, cost: cost === Infinity ? ("Infinity" as const) : cost };
  return { ...scene, options, ...(scene.behind && { behind: toJSON(scene.behind) }) };
}
