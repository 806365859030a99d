import { extent, sum } from "d3-array";
import type { Label, Model } from "../../../../wasm/src/types.ts";
import type { Scene } from "../../scene/scene.ts";
import { missed, rAgreement } from "./agreement.ts";
import { rTransform } from "./formula-code.ts";
import { rLaterTables } from "./later-tables.ts";
import { type Recipe, recipeOf, type Script, type ScriptColumn } from "./recipe.ts";
import { leeway } from "./settings.ts";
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

/** R's keywords, and the arguments of `data.frame`. */
const RESERVED =
  /^(?:if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN|NA(?:_\w+_)?|row\.names|check\.(?:rows|names)|fix\.empty\.names|stringsAsFactors)$/;

/** R's formulas slow down with the square of their terms. */
const MOST_TERMS = 200;

const isSymbol = (name: string) => /^[A-Za-z][\w.]*$/.test(name) && !RESERVED.test(name);
const key = (name: string) => (isSymbol(name) ? name : string(name || " "));
const column = (name: string, frame = "d") =>
  isSymbol(name) ? `${frame}$${name}` : `${frame}[[${key(name)}]]`;
const numbers = (values: readonly Label[], indent = "") => list("c(", values.map(String), ")", indent);
const strings = (values: readonly Label[], indent = "") => list("c(", values.map(string), ")", indent);

function dataFrame(columns: ScriptColumn[], { rowNumbers, heldOut }: Recipe): string {
  const entries = columns.map(({ name, cells, levels }) => {
    const vector = levels
      ? `factor(${strings(cells, "  ")}, levels = ${strings(levels, "  ")})`
      : numbers(cells, "  ");
    return `  ${key(name)} = ${vector}`;
  });
  const [open, close] = columns.every(({ name }) => isSymbol(name))
    ? ["data.frame(", ")"]
    : ["list2DF(list(", "))"];
  return lines(
    dataComment(rowNumbers !== undefined),
    `d <- ${open}\n${entries.join(",\n")}\n${close}`,
    rowNumbers && `rownames(d) <- ${numbers(rowNumbers)}`,
    heldOut.length && `held_out <- ${numbers(heldOut.map((place) => place + 1))}`,
  );
}

/** With more copies of the rows than this, R would take too long. */
const MOST_COPIES = 50_000;

/** e1071 takes no weights for rows, but a whole number is as many copies of the row. */
const repeats = ({ weights }: Recipe) => weights?.every(Number.isInteger) && sum(weights) <= MOST_COPIES;

function trainingRows(recipe: Recipe): string {
  const { task, target, heldOut, weights = [] } = recipe;
  const all = "seq_len(nrow(d))";
  return lines(
    `train <- ${heldOut.length ? `setdiff(${all}, held_out)` : all}`,
    task === "classify" &&
      "# svm() takes the classes in the order that it meets them, so sort the rows by class.",
    target && task === "classify" && `train <- train[order(${column(target.name)}[train])]`,
    repeats(recipe) &&
      lines(
        "# e1071 takes no weights for rows. A weight of 3 is the same as three copies.",
        `weights <- ${numbers(weights)}`,
        "repeated <- rep(train, weights[train])",
      ),
  );
}

/** What a formula would do, spelled out for the cases where R would do it differently. */
function matrix({ predictors, target, scaling }: Recipe, model: Model): string {
  const parts = predictors.map(({ name, indicators }) =>
    indicators
      ? `indicators(${column(name)}, ${indicators.length ? strings(indicators, "  ") : "character()"})`
      : column(name),
  );
  const { center, scale, target: y } = model.scaling;
  return lines(
    predictors.some(({ indicators }) => indicators) &&
      lines(
        "# A column of 0 and 1 for each of these levels.",
        'indicators <- function(text, levels) 1 * outer(as.character(text), levels, "==")',
      ),
    rTransform(model),
    "encode <- function(d) {",
    `  x <- ${list("cbind(", parts, ")", "  ")}`,
    model.parameters.transform && "  x <- phi(x)",
    scaling === "fixed" && comment(FIXED_SCALING, "  "),
    scaling === "standard" && "  # The means and standard deviations of the training rows.",
    scaling === "none"
      ? "  x"
      : `  scale(x,\n    center = ${numbers(center, "    ")},\n    scale = ${numbers(scale, "    ")}\n  )`,
    "}\nx <- encode(d)",
    target && `y <- ${column(target.name)}`,
    y && `y_center <- ${y.center}\ny_scale <- ${y.scale}\ny <- (y - y_center) / y_scale`,
  );
}

/** Where every point lies within the tube, or nearly, e1071 may find no support vector, and then predicts nothing. */
const mayBeEmpty = ({ task }: Recipe, { support }: Model) => task === "curve" && support.length <= 4;

function call(recipe: Recipe, model: Model, { options }: Scene, useFormula: boolean): string {
  const { target, predictors, settings, classWeights, task } = recipe;
  const formula = `${target ? `${target.name} ` : ""}~ ${predictors.length > 6 ? "." : predictors.map(({ name }) => name).join(" + ")}`;
  const weights =
    classWeights &&
    `setNames(${numbers(
      classWeights.map(([, weight]) => weight),
      "  ",
    )}, ${strings(model.classes, "  ")})`;
  const rows = repeats(recipe) ? "repeated" : "train";
  const all = lines(
    useFormula
      ? `  ${formula},\n  data = d[train, , drop = FALSE],`
      : `  x[${rows}, , drop = FALSE],${target ? ` y[${rows}],` : ""}`,
    `  type = "${model.parameters.type}",`,
    ...settings.map(({ name, value, why }) =>
      lines(why && comment(why, "  "), `  ${name} = ${JSON.stringify(value)},`),
    ),
    weights && `  class.weights = ${weights},`,
    options.cross > 0 && `  cross = min(${options.cross}, length(train)),`,
    options.probability && task === "classify" && "  probability = TRUE,",
    mayBeEmpty(recipe, model) && "  fitted = FALSE,",
    `  scale = ${useFormula && recipe.scaling === "standard" ? "TRUE" : "FALSE"}`,
  );
  const training = `svm(\n${all}\n)`;
  const handler = `error = function(e) stop(${missed("e1071", "It said: ")}, conditionMessage(e), call. = FALSE)`;
  return `model <- ${recipe.mayFail ? `tryCatch(${training}, ${handler})` : training}\nprint(summary(model))`;
}

const VOTE = `# predict() gives a tied vote to the first class. The playground gives it to the largest sum of f.
vote <- function(f) {
  pairs <- combn(classes, 2)
  side <- sapply(classes, function(class) (pairs[2, ] == class) - (pairs[1, ] == class))
  votes <- ifelse(f > 0, 1, -1) %*% side
  sums <- f %*% side
  winners <- sapply(seq_len(nrow(f)), function(n) order(-votes[n, ], -sums[n, ], na.last = NA)[1])
  classes[winners]
}`;

/** R's expressions for f and for the predictions, given those for the inputs and for any further arguments. */
function expressions(recipe: Recipe, model: Model, inputs: string, isMatrix: boolean, more = "") {
  const predict = `predict(model, ${inputs}${more}`;
  const values = `attr(${predict}, decision.values = TRUE), "decision.values")`;
  if (recipe.task === "outliers")
    return { f: `${values}[, 1]`, predicted: (f: string) => `${f} >= -${leeway(model)}` };
  if (recipe.task === "classify") {
    return model.classes.length > 2
      ? { f: `-${values}`, predicted: (f: string) => `factor(vote(${f}), classes)` }
      : { f: `-${values}[, 1]`, predicted: () => `${predict})` };
  }
  const fitted = mayBeEmpty(recipe, model)
    ? `(if (model$tot.nSV > 0) ${predict}) else rep(-model$rho, nrow(d)))`
    : `${predict})`;
  const unscale = isMatrix && model.scaling.target ? " * y_scale + y_center" : "";
  return { f: fitted + unscale, predicted: (f: string) => f };
}

function results(recipe: Recipe, model: Model, input: string): string {
  const { task, target, heldOut } = recipe;
  const actual = target && column(target.name);
  const { f, predicted } = expressions(recipe, model, input, input === "x");
  const report = (rows: string, name: string) =>
    ({
      outliers: `cat("${name} outliers:", sum(!predicted[${rows}]), "of", length(${rows}), "\\n")`,
      curve: `cat("${name} mean squared error:", mean((predicted - ${actual})[${rows}]^2), "\\n")`,
      classify: lines(
        `print(table(predicted = predicted[${rows}], actual = ${actual}[${rows}]))`,
        `wrong <- as.character(predicted[${rows}]) != ${actual}[${rows}]`,
        `cat("${name} errors:", sum(wrong), "of", length(wrong), "\\n")`,
      ),
    })[task];
  return lines(
    task === "classify" && comment(`${signComment(model)} R's sign is the opposite.`),
    mayBeEmpty(recipe, model) && "# With no support vectors f is a constant, and predict() would stop.",
    `f <- ${f}`,
    model.classes.length > 2 && `classes <- ${strings(model.classes)}\n${VOTE}`,
    task === "outliers" && "# As in the playground, a point on the boundary counts as inside.",
    `predicted <- ${predicted("f")}`,
    report("train", "Training"),
    heldOut.length && report("held_out", "Held-out"),
  );
}

function laterTables(recipe: Recipe, model: Model, { recode, predictors }: Scene, useFormula: boolean) {
  if (!recode?.length) return false;
  const inputs = useFormula ? `d[${strings(predictors, "  ")}]` : "encode(d)";
  const { f, predicted } = expressions(recipe, model, inputs, !useFormula, ", na.action = na.exclude");
  return rLaterTables(recode, predicted(f));
}

/** `plot` shades a grid over the range of two numeric predictors, so each must have one. */
function canPlot({ task, predictors, heldOut }: Recipe): boolean {
  const held = new Set(heldOut);
  const varies = ({ cells, levels }: ScriptColumn) => {
    const [low = 0, high = 0] = extent(cells.filter((_, at) => !held.has(at)) as number[]);
    return !levels && high - low > 1e-9 * Math.abs(high);
  };
  return task === "classify" && predictors.length === 2 && predictors.every(varies);
}

/** A script for e1071 that holds the scene's data, and leaves `model`, `predicted` and `f` behind. */
export function rScript(scene: Scene, model: Model): Script {
  const recipe = recipeOf(scene, model);
  const { predictors, target, task, caveats } = recipe;
  if (model.parameters.kernel === "truncated-radial") {
    caveats.unshift(
      "e1071 has no truncated Gaussian. This script uses the whole Gaussian, which is not the model on screen.",
    );
  }
  if (model.parameters.kernel === "custom") {
    caveats.unshift(
      "e1071 takes no kernel of your own. This script uses the Gaussian, which is not the model on screen. The Python script has yours.",
    );
  }
  if (recipe.weights && !repeats(recipe)) {
    caveats.unshift(
      "e1071 takes no weights for rows, and these cannot be written as copies. This script leaves them out. The Python script has them.",
    );
  }
  const probability = scene.options.probability && task === "classify";
  if (probability)
    caveats.push("R fits probabilities on random folds of its own, so they will differ a little.");

  const columns = target ? [...predictors, target] : predictors;
  const useFormula =
    recipe.scaling !== "fixed" &&
    !model.parameters.transform &&
    !recipe.weights &&
    predictors.length <= MOST_TERMS &&
    !mayBeEmpty(recipe, model) &&
    columns.every(({ name }) => isSymbol(name)) &&
    predictors.every(({ levels }) => !levels || levels.length > 1);
  const input = useFormula ? "d" : "x";
  const text = paragraphs(
    heading("R's e1071", 'install.packages("e1071")', caveats),
    "library(e1071)",
    dataFrame(columns, recipe),
    !useFormula && matrix(recipe, model),
    trainingRows(recipe),
    call(recipe, model, scene, useFormula),
    results(recipe, model, input),
    probability && `print(head(attr(predict(model, ${input}, probability = TRUE), "probabilities")))`,
    `print(head(data.frame(predicted, f = f, row.names = rownames(d), check.names = FALSE), 10))`,
    laterTables(recipe, model, scene, useFormula),
    useFormula && canPlot(recipe) && "plot(model, d[train, ])",
    rAgreement(recipe.agreement),
  );
  return { text, caveats };
}
