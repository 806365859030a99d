import { groupLabels, isGrouping } from "../../scene/recode.ts";
import type { Recoding } from "../../scene/scene.ts";
import { comment, lines, list, string } from "./source.ts";

// The scripts' own spelling of `recoded`, which prepares a later table as the training table was prepared.

const ABOUT = comment(
  "The rows above are already prepared. This prepares a later table in the same way, and predicts it.",
);

const sourceOf = (step: Recoding) => string(isGrouping(step) ? step.from : step.column);
const merges = (steps: readonly Recoding[]) => !steps.every(isGrouping);

const R_MERGE = `# Labels that differ only in case or spacing take one spelling.
respell <- function(text, labels) {
  key <- function(text) toupper(gsub("(*UCP)\\\\s", "", text, perl = TRUE))
  known <- labels[match(key(text), key(labels))]
  ifelse(is.na(known), as.character(text), known)
}`;

function rStep(step: Recoding): string {
  const source = `d[[${sourceOf(step)}]]`;
  if (!isGrouping(step)) return `respell(${source}, ${list("c(", step.merge.map(string), ")", "    ")})`;
  const [other, chosen] = groupLabels(step).map(string);
  const one = "one" in step && (typeof step.one === "number" ? step.one : string(step.one));
  return `ifelse(${source} ${"above" in step ? `> ${step.above}` : `== ${one}`}, ${chosen}, ${other})`;
}

/** `prediction` is R's expression for the predictions of a prepared table `d`. */
export function rLaterTables(steps: readonly Recoding[], prediction: string): string {
  return lines(
    merges(steps) && `${R_MERGE}\n`,
    ABOUT,
    "prepare <- function(d) {",
    ...steps.map(
      (step) =>
        `  if (${sourceOf(step)} %in% names(d)) {\n    d[[${string(step.column)}]] <- ${rStep(step)}\n  }`,
    ),
    "  d\n}",
    `predict_table <- function(later) {\n  d <- prepare(later)\n  ${prediction}\n}`,
  );
}

const PYTHON_MERGE = `def respell(cells, labels):
    """Labels that differ only in case or spacing take one spelling."""
    known = {"".join(label.split()).upper(): label for label in labels}
    return cells.map(lambda cell: known.get("".join(str(cell).split()).upper(), cell))`;

function pythonStep(step: Recoding): string {
  const source = `d[${sourceOf(step)}]`;
  if (!isGrouping(step)) {
    return `respell(${source}, ${list("[", step.merge.map(string), "]", "        ", "    ")})`;
  }
  const [other, chosen] = groupLabels(step).map(string);
  const one = "one" in step && (typeof step.one === "number" ? step.one : string(step.one));
  const test = "above" in step ? `> ${step.above}` : `== ${one}`;
  return `(${source}.dropna() ${test}).map({True: ${chosen}, False: ${other}})`;
}

/** `prediction` is Python's expression for the predictions of a prepared table `d`. */
export function pythonLaterTables(steps: readonly Recoding[], prediction: string): string {
  return lines(
    merges(steps) && `${PYTHON_MERGE}\n`,
    ABOUT,
    "def prepare(d):\n    d = d.copy()",
    ...steps.map(
      (step) => `    if ${sourceOf(step)} in d:\n        d[${string(step.column)}] = ${pythonStep(step)}`,
    ),
    "    return d\n",
    `def predict_table(later):\n    d = prepare(later)\n    return ${prediction}`,
  );
}
