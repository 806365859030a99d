import type { Model } from "../../../../wasm/src/types.ts";
import type { TrainingData } from "../../scene/problem.ts";
import { taskOf } from "../../scene/scene.ts";
import { leeway } from "./settings.ts";
import { comment, lines, list, string } from "./source.ts";

/** The playground's f at some training rows, by which a script tells whether its tool reached the same model. */
export interface Agreement {
  /** Places in the script's table, from 0. */
  rows: number[];
  /** Row after row, a value for each machine. */
  expected: number[];
  /** How far f may be from those. */
  allowed: number;
  /** Whether `allowed` grows with 1 + |f|. A regression's f may be far from 0 and yet vary little. */
  relative: boolean;
}

const CHECKED_VALUES = 60;
const FEWEST_ROWS = 3;
/** Two solvers that each stop within the tolerance were seen to give f several tolerances apart. */
const TOLERANCES_APART = 20;
const LEAST_ALLOWED = 0.02;

/** `placeOf` gives the place in the script's table of a scene's row. */
export function agreementOf(model: Model, data: TrainingData, placeOf: (row: number) => number): Agreement {
  const wanted = Math.max(FEWEST_ROWS, Math.floor(CHECKED_VALUES / model.machines.length));
  const count = Math.min(wanted, data.rows.length);
  const sample = Array.from({ length: count }, (_, at) => Math.floor((at * data.rows.length) / count));
  const width = data.features.length;
  const f = model.decisionValues(sample.map((at) => data.x.subarray(at * width, (at + 1) * width)));
  const unit = model.scaling.target?.scale ?? leeway(model) / model.parameters.tolerance;
  const allowed = Math.max(LEAST_ALLOWED, TOLERANCES_APART * model.parameters.tolerance) * unit;
  const digits = (value: number) => Math.ceil(Math.log10(Math.abs(value) / allowed + 1)) + 2;
  const relative = taskOf(model.parameters.type) !== "curve";
  return {
    rows: sample.map((at) => placeOf(data.rows[at])),
    expected: Array.from(f, (value) => Number(value.toPrecision(relative ? 4 : Math.min(17, digits(value))))),
    allowed: Number(allowed.toPrecision(2)),
    relative,
  };
}

const ABOUT = comment("The playground's own f at some rows, to check that this is the same model.");
const REACHED = string("This is the playground's model. The largest difference in f is");
export const missed = (tool: string, detail = "f differs by as much as") =>
  string(`WARNING: ${tool} did NOT reach the playground's model. ${detail}`);
const bound = ({ allowed, relative }: Agreement) => (relative ? `${allowed} * (1 + abs(expected))` : allowed);

export function rAgreement(agreement: Agreement): string {
  const rows = agreement.rows.map((row) => String(row + 1));
  return lines(
    ABOUT,
    `checked <- ${list("c(", rows, ")")}`,
    `expected <- ${list("c(", agreement.expected.map(String), ")")}`,
    "difference <- abs(c(t(as.matrix(f)[checked, ])) - expected)",
    `agrees <- isTRUE(all(difference <= ${bound(agreement)}))`,
    `verdict <- if (agrees) {\n  ${REACHED}\n} else {\n  ${missed("e1071")}\n}`,
    'cat(verdict, signif(max(difference), 2), "\\n")',
  );
}

export function pythonAgreement(agreement: Agreement): string {
  return lines(
    ABOUT,
    `checked = ${list("[", agreement.rows.map(String), "]", "", "    ")}`,
    `expected = ${list("np.array([", agreement.expected.map(String), "])", "", "    ")}`,
    "difference = abs(f[checked].ravel() - expected)",
    `agrees = model.fit_status_ == 0 and all(difference <= ${bound(agreement)})`,
    `if agrees:\n    verdict = ${REACHED}\nelse:\n    verdict = ${missed("scikit-learn")}`,
    'print(verdict, f"{difference.max():.2g}")',
  );
}
