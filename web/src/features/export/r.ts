import type { Label, Model } from "../../../../wasm/src/types.ts";
import type { Scene } from "../../scene/scene.ts";
import { type Recipe, recipeOf, type Script, type ScriptColumn } from "./recipe.ts";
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

function trainingRows({ task, target, heldOut }: Recipe): string {
  const all = "seq_len(nrow(d))";
  return lines(
    `train <- ${heldOut.length ? `setdiff(${all}, held_out)` : all}`,
    task === "classify" &&
      "# svm() takes the classes in the order that it meets them, so sort the rows by class.",
    target && task === "classify" && `train <- train[order(${column(target.name)}[train])]`,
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
    `x <- ${list("cbind(", parts, ")")}`,
    target && `y <- ${column(target.name)}`,
    scaling === "fixed" && comment(FIXED_SCALING),
    scaling === "standard" && "# The means and standard deviations of the training rows.",
    scaling !== "none" &&
      `x <- scale(x,\n  center = ${numbers(center, "  ")},\n  scale = ${numbers(scale, "  ")}\n)`,
    y && `y_center <- ${y.center}\ny_scale <- ${y.scale}\ny <- (y - y_center) / y_scale`,
  );
}

function call(recipe: Recipe, model: Model, { options }: Scene, useFormula: boolean): string {
  const { target, predictors, settings, classWeights, task } = recipe;
  const formula = `${target ? `${target.name} ` : ""}~ ${predictors.length > 6 ? "." : predictors.map(({ name }) => name).join(" + ")}`;
  const weights =
    classWeights &&
    `setNames(${numbers(
      classWeights.map(([, weight]) => weight),
      "  ",
    )}, ${strings(model.classes, "  ")})`;
  const all = lines(
    useFormula
      ? `  ${formula},\n  data = d[train, , drop = FALSE],`
      : `  x[train, , drop = FALSE],${target ? " y[train]," : ""}`,
    `  type = "${model.parameters.type}",`,
    ...settings.map(({ name, value, why }) =>
      lines(why && comment(why, "  "), `  ${name} = ${JSON.stringify(value)},`),
    ),
    weights && `  class.weights = ${weights},`,
    options.cross > 0 && `  cross = min(${options.cross}, length(train)),`,
    options.probability && task === "classify" && "  probability = TRUE,",
    `  scale = ${useFormula && recipe.scaling === "standard" ? "TRUE" : "FALSE"}`,
  );
  return `model <- svm(\n${all}\n)\nprint(summary(model))`;
}

const VOTE = `# predict() gives a tied vote to the first class. The playground gives it to the largest sum of f.
side <- sapply(classes, function(class) (pairs[2, ] == class) - (pairs[1, ] == class))
votes <- ifelse(f > 0, 1, -1) %*% side
sums <- f %*% side
predicted[] <- classes[sapply(seq_len(nrow(f)), function(n) order(-votes[n, ], -sums[n, ])[1])]`;

function results({ task, target }: Recipe, model: Model, input: string): string {
  const actual = target && column(target.name);
  const decide = `predicted <- predict(model, ${input}, decision.values = TRUE)`;
  if (task === "outliers") {
    return lines(
      `f <- attr(predict(model, ${input}, decision.values = TRUE), "decision.values")[, 1]`,
      "# As in the playground, a point on the boundary counts as inside.",
      `predicted <- f >= -${model.parameters.tolerance}`,
      "print(table(inside = predicted[train]))",
    );
  }
  if (task === "curve") {
    const unscale = input === "x" && model.scaling.target ? " * y_scale + y_center" : "";
    return lines(
      `predicted <- f <- predict(model, ${input})${unscale}`,
      `cat("Mean squared error:", mean((predicted - ${actual})[train]^2), "\\n")`,
    );
  }
  const several = model.classes.length > 2;
  return lines(
    decide,
    comment(`${signComment(model)} R's sign is the opposite.`),
    `f <- -attr(predicted, "decision.values")${several ? "" : "[, 1]"}`,
    several && `classes <- ${strings(model.classes)}\npairs <- combn(classes, 2)\n${VOTE}`,
    `print(table(predicted = predicted[train], actual = ${actual}[train]))`,
  );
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
  const probability = scene.options.probability && task === "classify";
  if (probability)
    caveats.push("R fits probabilities on random folds of its own, so they will differ a little.");

  const columns = target ? [...predictors, target] : predictors;
  const useFormula =
    recipe.scaling !== "fixed" &&
    columns.every(({ name }) => isSymbol(name)) &&
    predictors.every(({ levels }) => !levels || levels.length > 1);
  const input = useFormula ? "d" : "x";
  const plots =
    useFormula && task === "classify" && predictors.length === 2 && !predictors.some(({ levels }) => levels);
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
    plots && "plot(model, d[train, ])",
  );
  return { text, caveats };
}
