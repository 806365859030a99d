import { type ErrorCode, type Facts, SvmError } from "../../../wasm/src/error.ts";

export interface Failure extends Facts {
  /** `"internal"` is anything but an `SvmError`. */
  code: ErrorCode | "internal";
  /** For a visitor. It gives no advice, since only the page knows which controls they have. */
  message: string;
}

function infeasibleNu({ remedies, classes }: SvmError): string {
  const lower = remedies.find(({ option }) => option === "nu")?.action === "lower";
  const pair = classes ? `the classes ${classes.join(" and ")}` : "these classes";
  return lower
    ? `ν is too large for the sizes of ${pair}.`
    : `ν is too small to leave a margin between ${pair}.`;
}

/** The library words these failures for programmers, with its options and its number formats. */
function wordsFor(error: SvmError): string {
  const { code, option, value, rule, classes } = error;
  if (code === "not-separable")
    return `No hard margin exists${classes ? ` between ${classes.join(" and ")}` : ""}.`;
  if (code === "infeasible-nu") return infeasibleNu(error);
  // The library's row numbers are not the table's, so the message leaves them out and the plot rings those points.
  if (error.rows.length && (option === "formula" || option === "transform"))
    return /symmetric/.test(error.message)
      ? "The formula is not symmetric: it changes when the two ringed points swap places."
      : `The ${option} has no finite value at the ringed ${new Set(error.rows).size > 1 ? "points" : "point"}.`;
  if (error.place && error.message.startsWith("In "))
    return `The ${option} does not suit these columns. ${error.message.replace(/^.*?character \d+: /, "")}`;
  if (error.rows.length && option === "weights")
    return /whole class/.test(error.message)
      ? "Every row of one class weighs 0."
      : "The ringed point’s weight must be 0 or more.";
  if (error.rows.length && option === "cost")
    return "A hard margin needs a kernel, and the ringed points show that this formula is not a kernel.";
  if (code === "overflow") return "The numbers grow too large to compute.";
  if (code === "ill-conditioned") return "The answer needs more digits than the computer keeps.";
  if (code === "time-limit") return "It would take too long to compute.";
  if (option === "cost" && value === Infinity && rule) return "This model cannot have a hard margin.";
  if (option === "cross" && rule) return "There are too few points for that many folds.";
  if (error.message.startsWith("x has no rows")) return "There are no points to train on.";
  if (error.message.startsWith("y has only one class")) return "Training needs points of two classes.";
  return error.message;
}

export function failureOf(error: unknown): Failure {
  if (error instanceof SvmError) return { ...error.facts, code: error.code, message: wordsFor(error) };
  // The page's own errors are plain ones. A browser's or the engine's name their kind, and mean nothing to a visitor.
  const own = error instanceof Error && error.name === "Error";
  if (!own) console.error(error);
  const message = own ? error.message : "Something went wrong that is not your doing.";
  return { code: "internal", message, rows: [], remedies: [] };
}
