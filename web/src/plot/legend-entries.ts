import { BOUNDED, FREE, HELD_OUT, WRONG } from "../scene/marks.ts";
import { holdsOut } from "../scene/split.ts";
import type { Store } from "../state/store.ts";

/** A kind of mark: a line, the points of a group, or a flag that points carry. */
export interface MarkKind {
  line?: "boundary" | "margins";
  group?: number;
  flags?: number;
}

export interface LegendEntry extends MarkKind {
  text: string;
}

/** The kinds of mark that the scene can have, each with its name. */
export function legendEntries(store: Store): LegendEntry[] {
  const { classes, options } = store.scene.value;
  const tested = holdsOut(store.scene.value);
  const task = store.task.value;
  const trained = store.shown.value?.fit?.classes ?? [];
  const signs = trained.length === 2 ? [" (−1)", " (+1)"] : [];
  const soft = options.cost !== Infinity || options.type !== "C-classification";
  const weighted =
    options.weights !== undefined || Object.values(options.classWeights ?? {}).some((weight) => weight !== 1);
  const limit = options.type === "C-classification" && !weighted ? "at α = C" : "at its bound";
  const bound = store.rules.value.formulas === false ? "in the margin" : limit;
  const evenOdds = trained.length > 2 ? "even odds" : "p = ½";
  const entries: (LegendEntry | false)[] = [
    ...(task === "classify" ? classes : []).map((label, group) => ({
      text: `${label}${signs[trained.indexOf(label)] ?? ""}`,
      group,
    })),
    { line: "boundary", text: task === "curve" ? "curve" : "boundary" },
    task === "curve" && { line: "margins", text: "ε tube" },
    task === "classify" && { line: "margins", text: options.probability ? evenOdds : "margin" },
    { flags: FREE, text: task === "curve" ? "support vector on the tube" : "support vector" },
    soft && { flags: BOUNDED, text: task === "curve" ? "outside it" : bound },
    task !== "curve" &&
      (soft || tested) && { flags: WRONG, text: task === "classify" ? "misclassified" : "outlier" },
    tested && { flags: HELD_OUT, text: "held out" },
  ];
  return entries.filter((entry) => entry !== false);
}
