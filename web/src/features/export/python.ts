import type { Label, Model, SvmType } from "../../../../wasm/src/types.ts";
import type { Scene } from "../../scene/scene.ts";
import { missed, pythonAgreement } from "./agreement.ts";
import { pythonKernel, pythonTransform } from "./formula-code.ts";
import { pythonLaterTables } from "./later-tables.ts";
import { type Recipe, recipeOf, type Script } from "./recipe.ts";
import { leeway, type Setting } from "./settings.ts";
import {
  comment,
  dataComment,
  FIXED_SCALING,
  heading,
  lines,
  list,
  paragraphs,
  signComment,
  string,
} from "./source.ts";

const TAB = "    ";
const ESTIMATORS: Record<SvmType, string> = {
  "C-classification": "SVC",
  "nu-classification": "NuSVC",
  "one-classification": "OneClassSVM",
  "eps-regression": "SVR",
  "nu-regression": "NuSVR",
};
/** scikit-learn's names for the options and values that it calls otherwise than e1071 does. */
const WORDS: Record<string, string> = { cost: "C", tolerance: "tol", radial: "rbf", polynomial: "poly" };

const values = (items: readonly (string | number)[], indent = "") =>
  list("[", items.map(String), "]", indent, TAB);
const column = (name: string) => `d[${string(name)}]`;

/** scikit-learn sorts labels as we do, so long as numbers stay numbers. It refuses fractions, as we do. */
const label = (value: Label) => (typeof value === "number" ? String(value) : string(value));

function dataFrame({ predictors, target, rowNumbers, heldOut }: Recipe): string {
  const entries = (target ? [...predictors, target] : predictors).map(
    ({ name, cells, indicators }) =>
      `${TAB}${string(name)}: ${values(cells.map(indicators ? string : label), TAB)},`,
  );
  return lines(
    dataComment(rowNumbers !== undefined),
    `d = pd.DataFrame({\n${entries.join("\n")}\n})`,
    rowNumbers ? `d.index = ${values(rowNumbers)}` : "d.index += 1  # The playground counts rows from 1.",
    "train = np.full(len(d), True)",
    heldOut.length && `held_out = ${values(heldOut)}\ntrain[held_out] = False`,
  );
}

function matrix({ predictors, target, scaling }: Recipe, model: Model): string {
  const parts = predictors.map(({ name, indicators }) =>
    indicators
      ? `*(${column(name)} == level for level in ${values(indicators.map(string), TAB + TAB)})`
      : column(name),
  );
  const { center, scale, target: y } = model.scaling;
  const stacked = `np.column_stack(${values(parts, TAB)}).astype(float)`;
  const hasText = predictors.some(({ indicators }) => indicators);
  const standard = scaling === "standard" && !hasText;
  return lines(
    hasText && "# As in R, a text column becomes columns of 0 and 1, which are not scaled.",
    pythonTransform(model),
    `def encode(d):\n${TAB}return ${model.parameters.transform ? `phi(${stacked})` : stacked}\n`,
    "x = encode(d)",
    target && `y = ${column(target.name)}.to_numpy()`,
    scaling === "fixed" && comment(FIXED_SCALING),
    standard && "# As in R, the standard deviation divides by n - 1. StandardScaler divides by n.",
    standard && "center = x[train].mean(axis=0)\nscale = x[train].std(axis=0, ddof=1)",
    scaling !== "none" && !standard && `center = ${values(center)}\nscale = ${values(scale)}`,
    scaling !== "none" && "x = (x - center) / scale",
    y &&
      (standard
        ? "y_center, y_scale = y[train].mean(), y[train].std(ddof=1)"
        : `y_center, y_scale = ${y.center}, ${y.scale}`),
    y && "y = (y - y_center) / y_scale",
  );
}

function truncatedKernel({ parameters: { gamma, degree } }: Model): string {
  return `def truncated_gaussian(a, b, gamma=${gamma}, degree=${degree}):
    """exp(-gamma |a - b|^2), with the series of exp(2 gamma a.b) cut short."""
    series = sum((2 * gamma * a @ b.T) ** i / math.factorial(i) for i in range(degree + 1))
    return np.outer(np.exp(-gamma * (a**2).sum(1)), np.exp(-gamma * (b**2).sum(1))) * series`;
}

/** LIBSVM's own limit is 10⁷ or 100 a row. An iteration takes longer with more rows, so those get fewer. */
const iterationLimit = (rows: number) =>
  Math.max(100 * rows, Math.min(1e7, Number((2e9 / rows).toPrecision(1))));

function call(
  { settings, classWeights, target, predictors, mayFail, weights: rowWeights }: Recipe,
  model: Model,
): string {
  const { type, kernel } = model.parameters;
  const own = { "truncated-radial": "truncated_gaussian", custom: "own_kernel" }[kernel as string];
  const argument = ({ name, value, why }: Setting) => {
    if (own && name === "gamma") return false;
    const literal = own && name === "kernel" ? own : JSON.stringify(WORDS[value] ?? value);
    return lines(why && comment(why, TAB), `${TAB}${WORDS[name] ?? name}=${literal},`);
  };
  const fit = rowWeights
    ? ".fit(x[counted], y[counted], sample_weight=weights[counted])"
    : `.fit(x[train]${target ? ", y[train]" : ""})`;
  const weights = classWeights?.map(([name, weight]) => `${label(name)}: ${weight}`);
  return lines(
    rowWeights && `weights = np.array(${values(rowWeights)})\ncounted = weights > 0`,
    `model = ${ESTIMATORS[type]}(`,
    ...settings.map(argument),
    `${TAB}max_iter=${iterationLimit(predictors[0].cells.length)},  # Without a limit, a hard problem may never end.`,
    weights && `${TAB}class_weight=${list("{", weights, "}", TAB, TAB)},`,
    model.classes.length > 2 && `${TAB}break_ties=True,  # A tied vote goes to the largest sum of f.`,
    mayFail
      ? `)\ntry:\n${TAB}model${fit}\nexcept ValueError as error:\n${TAB}raise SystemExit(${missed("scikit-learn", "It said: ")} + str(error))`
      : `)${fit}`,
    'print(len(model.support_), "support vectors")',
  );
}

function crossValidation({ task }: Recipe, model: Model, folds: number): string {
  const scoring = {
    classify: '"accuracy"',
    curve: '"neg_mean_squared_error"',
    outliers: "lambda model, x, y=None: np.mean(model.predict(x) == 1)",
  }[task];
  const mean =
    task === "curve" ? `-scores.mean()${model.scaling.target ? " * y_scale**2" : ""}` : "scores.mean()";
  return lines(
    `folds = KFold(min(${folds}, train.sum()), shuffle=True, random_state=1)`,
    `scores = cross_val_score(model, x[train], ${task === "outliers" ? "" : "y[train], "}cv=folds, scoring=${scoring})`,
    `print("Cross-validated ${task === "curve" ? "mean squared error" : "accuracy"}:", ${mean})`,
  );
}

function prediction({ task }: Recipe, model: Model, inputs: string): string {
  if (task === "outliers") return `model.decision_function(${inputs}) >= -${leeway(model)}`;
  return `model.predict(${inputs})${model.scaling.target ? " * y_scale + y_center" : ""}`;
}

function results(recipe: Recipe, model: Model): string {
  const { task, target, heldOut } = recipe;
  const several = model.classes.length > 2;
  const report = (rows: string, name: string) =>
    ({
      outliers: `print("${name} outliers:", (~predicted[${rows}]).sum(), "of", len(x[${rows}]))`,
      curve: `print("${name} mean squared error:", ((predicted - ${column(target?.name ?? "")})[${rows}] ** 2).mean())`,
      classify: lines(
        `print(pd.crosstab(predicted[${rows}], y[${rows}], rownames=["predicted"], colnames=["actual"]))`,
        `print("${name} errors:", (predicted != y)[${rows}].sum(), "of", len(y[${rows}]))`,
      ),
    })[task];
  const f = several
    ? '-copy(model).set_params(decision_function_shape="ovo").decision_function(x)'
    : "model.decision_function(x)";
  return lines(
    task === "outliers" && "# As in the playground, a point on the boundary counts as inside.",
    `predicted = ${prediction(recipe, model, "x")}`,
    task === "classify" &&
      comment(signComment(model) + (several ? " scikit-learn's sign is the opposite." : "")),
    `f = ${task === "curve" ? "predicted" : f}`,
    report("train", "Training"),
    heldOut.length && report("~train", "Held-out"),
  );
}

/** Without a free support vector of each sign, ν fixes ρ and the bias only within an interval. */
function isUndetermined({ parameters, machines }: Model): boolean {
  const signs =
    parameters.type === "one-classification" ? [1] : parameters.type.startsWith("nu") ? [1, -1] : [];
  return machines.some(({ coefficients, bounded }) =>
    signs.some((sign) => !coefficients.some((value, at) => !bounded[at] && value * sign > 0)),
  );
}

/** A script for scikit-learn that holds the scene's data, and leaves `model`, `predicted` and `f` behind. */
export function pythonScript(scene: Scene, model: Model): Script {
  const recipe = recipeOf(scene, model);
  const { caveats } = recipe;
  const { cross, probability } = scene.options;
  if (probability && recipe.task === "classify") {
    caveats.push(
      "Probabilities are left out. scikit-learn's CalibratedClassifierCV gives similar ones, but not the same.",
    );
  }
  if (recipe.weights && cross > 0)
    caveats.push("The script's cross-validation leaves the rows' weights out.");
  if (isUndetermined(model)) {
    caveats.push(
      "At this nu a range of f is optimal. The playground takes its middle, and scikit-learn may take an end. A slightly different nu avoids that.",
    );
  }
  const truncated = model.parameters.kernel === "truncated-radial";
  const several = model.classes.length > 2;
  const text = paragraphs(
    heading("scikit-learn", "pip install scikit-learn pandas", caveats),
    lines(truncated && "import math", several && "from copy import copy"),
    lines(
      "import numpy as np\nimport pandas as pd",
      cross > 0 && "from sklearn.model_selection import KFold, cross_val_score",
      `from sklearn.svm import ${ESTIMATORS[model.parameters.type]}`,
    ),
    dataFrame(recipe),
    matrix(recipe, model),
    truncated && truncatedKernel(model),
    model.parameters.kernel === "custom" && pythonKernel(model),
    call(recipe, model),
    results(recipe, model),
    cross > 0 && crossValidation(recipe, model, cross),
    `print(pd.DataFrame({"predicted": predicted, "f": ${several ? "list(f.round(4))" : "f"}}, index=d.index).head(10))`,
    scene.recode?.length &&
      pythonLaterTables(
        scene.recode,
        prediction(recipe, model, recipe.scaling === "none" ? "encode(d)" : "(encode(d) - center) / scale"),
      ),
    pythonAgreement(recipe.agreement),
  );
  return { text, caveats };
}
