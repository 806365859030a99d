import { SvmError } from "../../../wasm/src/error.ts";
import type { Label } from "../../../wasm/src/types.ts";
import { datasetScene } from "./datasets.ts";
import { checkFormulas, typedKernel } from "./formulas.ts";
import { invalid } from "./invalid.ts";
import {
  COMPONENT_AXES,
  DRAWN_CLASSES,
  DRAWN_COLUMNS,
  isDrawn,
  LIMITS,
  type Policy,
  type Scene,
  type SceneInput,
  type SceneOptions,
  type Task,
  taskOf,
} from "./scene.ts";
import { checkScene } from "./schema.ts";
import {
  columnOf,
  featuresOf,
  isNumeric,
  levelsOf,
  numericPredictors,
  type Table,
  unusedName,
} from "./table.ts";
import { fitViewport } from "./viewport.ts";

const OPENING_DATASET = "moons";

const DEFAULT_OPTIONS = {
  type: "C-classification",
  kernel: "radial",
  degree: 3,
  coef0: 0,
  cost: 1,
  nu: 0.5,
  epsilon: 0.1,
  tolerance: 0.001,
  cross: 0,
  probability: false,
} as const;

const defined = <T extends object>(value: T = {} as T) =>
  Object.fromEntries(Object.entries(value).filter(([, entry]) => entry !== undefined)) as T;

function limit(count: number, most: number, what: string): void {
  if (count <= most) return;
  const [has, takes] = [count, most].map((number) => number.toLocaleString("en"));
  throw new SvmError("too-large", `The scene has ${has} ${what}; the limit is ${takes}.`);
}

function defaultColumns({ points = [], target }: SceneInput, task: Task): string[] {
  if (!points.length) return DRAWN_COLUMNS;
  const width = points[0].length;
  const labelled = (task === "classify" && target !== null) || !isNumeric({ points }, width - 1);
  return points[0].map((_, index) => (labelled && index === width - 1 ? "class" : `x${index + 1}`));
}

function checkTable({ columns, points }: Table): void {
  limit(points.length, LIMITS.rows, "points");
  limit(columns.length, LIMITS.columns, "columns");
  const repeated = columns.find((name, index) => columnOf({ columns }, name) !== index);
  if (repeated !== undefined) throw invalid(`columns: “${repeated}” appears twice.`);
  const ragged = points.findIndex((row) => row.length !== columns.length);
  if (ragged >= 0) {
    const cells = points[ragged].length;
    throw invalid(`Point ${ragged + 1} has ${cells} cells, but there are ${columns.length} columns.`);
  }
}

function defaultTarget(table: Table, task: Task): string | null {
  const last = table.columns.length - 1;
  const numeric = (name: string, column: number) => name !== "class" && isNumeric(table, column);
  if (task === "curve") return table.columns.findLast(numeric) ?? null;
  return task === "outliers" && numeric(table.columns[last], last) ? null : table.columns[last];
}

/** Where the classes are given, one that the subset leaves out is not added to them. */
function classesOf(
  table: Table,
  target: string | null,
  { classes: given = [], subset = [] }: SceneInput,
): Label[] {
  const rules = given.length ? subset.filter(({ column }) => column === target) : [];
  const levels = target === null ? [] : levelsOf(table, columnOf(table, target));
  const present = levels.filter((label) => rules.every(({ values }) => values?.includes(label) ?? true));
  limit(present.length, LIMITS.classes, `classes in “${target}”`);
  const lettered = [...given, ...present].every((label) => DRAWN_CLASSES.includes(label as string));
  return [...new Set([...given, ...(lettered ? DRAWN_CLASSES.slice(0, 2) : []), ...present])];
}

/** As in the library, it is 1 over the number of coordinates that the kernel sees. */
const defaultGamma = ({ transform }: Pick<SceneOptions, "transform">, features: number) =>
  1 / (transform?.length || features);

/** The scene's γ, or `undefined` where it is the default, which a change of columns or of transform works out again. */
export function ownGamma(scene: Scene): number | undefined {
  const { options, predictors } = scene;
  return options.gamma === defaultGamma(options, featuresOf(scene, predictors).length)
    ? undefined
    : options.gamma;
}

/** Weights that are given as a number for each row become a column, so that they follow their rows through edits. */
function withListedWeights(input: SceneInput, list: readonly number[]): Scene {
  const scene = resolveScene({ ...input, options: { ...input.options, weights: undefined } });
  if (list.length !== scene.points.length)
    throw invalid(`weights: there are ${list.length} numbers for ${scene.points.length} points.`);
  const weights = unusedName(scene.columns, "weight");
  const points = scene.points.map((row, at) => [...row, list[at]]);
  return { ...scene, columns: [...scene.columns, weights], points, options: { ...scene.options, weights } };
}

/** Fills in a scene's defaults, and checks that its parts agree with each other. */
export function resolveScene({
  behind,
  controls,
  locked,
  theme,
  present,
  pointTable,
  ...given
}: SceneInput): Scene {
  const listed: unknown = given.options?.weights;
  if (Array.isArray(listed))
    return withListedWeights({ ...given, behind, controls, locked, theme, present }, listed);
  const dataset = given.dataset ?? (given.points ? undefined : OPENING_DATASET);
  const source = dataset === undefined ? {} : datasetScene(dataset, given);
  // Points of another shape owe nothing to the data set that they replace.
  const fits = !given.points?.length || given.points[0].length === source.columns?.length;
  const base = fits && (given.columns ?? source.columns)?.join() === source.columns?.join() ? source : {};
  const input = { ...base, points: source.points, ...defined(given) };
  const typed = given.options?.formula === undefined ? {} : { kernel: "custom" as const };
  const chosen = { ...DEFAULT_OPTIONS, ...base.options, ...typed, ...defined(given.options) };
  const task = taskOf(chosen.type);

  const table = { points: input.points ?? [], columns: input.columns ?? defaultColumns(input, task) };
  const { columns } = table;
  checkTable(table);
  const known = (field: string, names: readonly (string | null | undefined)[]) => {
    const stranger = names.find((name) => typeof name === "string" && columnOf(table, name) < 0);
    if (stranger !== undefined) throw invalid(`${field}: there is no column “${stranger}”.`);
  };
  known("target", [input.target]);
  known("predictors", input.predictors ?? []);
  const onComponents = input.components && (input.axes ?? []).every((name) => COMPONENT_AXES.includes(name));
  known("axes", onComponents ? [] : (input.axes ?? []));
  known("split", input.split && "column" in input.split ? [input.split.column] : []);
  known("recode", input.recode?.flatMap((step) => [step.column, "from" in step ? step.from : null]) ?? []);
  known("weights", [chosen.weights]);
  known("at", Object.keys(input.at ?? {}));
  known("subset", input.subset?.map(({ column }) => column) ?? []);

  const numeric = (name: string) => isNumeric(table, columnOf(table, name));
  const target = input.target === undefined ? defaultTarget(table, task) : input.target;
  if (target === null && task !== "outliers") throw invalid(`target: ${chosen.type} needs a target column.`);
  if (task === "curve" && !numeric(target as string)) {
    throw invalid(`target: regression needs numbers, but “${target}” holds text.`);
  }
  const predictors = [
    ...new Set(
      input.predictors ??
        columns.filter(
          (name) => name !== target && name !== chosen.weights && !(isDrawn(table) && name === "class"),
        ),
    ),
  ];
  if (!predictors.length) throw invalid("predictors: at least one column is needed besides the target.");
  if (predictors.includes(target as string)) throw invalid(`predictors: “${target}” is the target.`);
  const features = featuresOf(table, predictors).length;
  limit(features, LIMITS.columns, "predictors, counting each level of a text column");
  limit(features * table.points.length, LIMITS.cells, "values");

  const numbers = new Set(numericPredictors({ ...table, predictors }));
  const hasPlane =
    onComponents && task !== "curve" && input.components?.loadings.every(([name]) => numbers.has(name));
  const components = hasPlane ? input.components : undefined;
  const candidates = components ? new Set(COMPONENT_AXES) : numbers;
  const plottable = [...new Set([...(input.axes ?? []), ...candidates])].filter((name) =>
    candidates.has(name),
  );
  const axes =
    task === "curve" && plottable.length ? [plottable[0], target as string] : plottable.slice(0, 2);
  // A zoom on the components means nothing on other axes.
  const viewport = input.components && !components ? undefined : input.viewport;
  const gamma = defaultGamma(chosen, features);
  const options = { gamma, scale: !isDrawn(table), ...chosen, cost: Number(chosen.cost) };
  if (options.kernel === "custom") options.formula = typedKernel(options);
  checkFormulas({ ...table, predictors, options });
  if (chosen.weights !== undefined && !numeric(chosen.weights))
    throw invalid(`weights: “${chosen.weights}” holds text.`);
  return {
    seed: 1,
    subset: [],
    holdout: 0,
    at: {},
    ...input,
    ...table,
    ...defined({
      controls: controls ?? undefined,
      locked: locked ?? undefined,
      theme: theme ?? undefined,
      present: present ?? undefined,
      pointTable: pointTable ?? undefined,
      behind: behind && resolveScene(behind),
    }),
    version: 1,
    dataset,
    target,
    predictors,
    classes: task === "classify" ? classesOf(table, target, input) : (input.classes ?? []),
    options: options as SceneOptions,
    axes,
    ...(input.components && { components }),
    viewport: viewport ?? fitViewport({ ...table, axes, components }),
  };
}

/**
 * The way in for any value from outside. It throws an `SvmError` that names the field at fault. What the value does
 * not say of the policy stays as in `policy`.
 */
export function parseScene(value: unknown, policy: Policy = {}): Scene {
  const copied = (input: SceneInput): SceneInput => ({
    ...defined(input),
    points: input.points?.map((row) => [...row]),
    behind: input.behind && copied(input.behind),
  });
  return resolveScene({ ...policy, ...copied(checkScene(value)) });
}
