import { html, nothing } from "lit";
import { swatch } from "../plot/swatch.ts";
import { BOUNDED, FREE, HELD_OUT, WRONG } from "../scene/marks.ts";
import { hiddenPredictors } from "../scene/plane.ts";
import type { Store } from "../state/store.ts";
import { plural } from "../ui/format.ts";

export interface LegendEntry {
  text: string;
  /** A line, or else a mark with this group and these flags. */
  line?: "boundary" | "margins";
  group?: number;
  flags?: number;
}

export function legendEntries(store: Store): LegendEntry[] {
  const { classes, options, holdout } = store.scene.value;
  const task = store.task.value;
  const trained = store.shown.value?.fit?.classes ?? [];
  const signs = trained.length === 2 ? [" (−1)", " (+1)"] : [];
  const soft = options.cost !== Infinity || options.type !== "C-classification";
  const bound = options.type === "C-classification" ? "at α = C" : "at its bound";
  const entries: (LegendEntry | false)[] = [
    ...(task === "classify" ? classes : []).map((label, group) => ({
      text: `${label}${signs[trained.indexOf(label)] ?? ""}`,
      group,
    })),
    { line: "boundary", text: task === "curve" ? "curve" : "boundary" },
    task === "curve" && { line: "margins", text: "ε tube" },
    task === "classify" && !options.probability && { line: "margins", text: "margin" },
    { flags: FREE, text: task === "curve" ? "support vector on the tube" : "support vector" },
    soft && { flags: BOUNDED, text: task === "curve" ? "outside it" : bound },
    task !== "curve" &&
      (soft || holdout > 0) && { flags: WRONG, text: task === "classify" ? "misclassified" : "outlier" },
    holdout > 0 && { flags: HELD_OUT, text: "held out" },
  ];
  return entries.filter((entry) => entry !== false);
}

function sliceNote(store: Store) {
  const others = hiddenPredictors(store.scene.value).length;
  return others
    ? html`<li><b>A slice, with ${others} other ${plural(others, "predictor")} fixed</b></li>`
    : nothing;
}

export function legend(store: Store) {
  if (!store.shows("legend")) return nothing;
  const entries = legendEntries(store);
  // A long legend scrolls, and so must be able to take the focus.
  return html`<ul class="legend" aria-label="Legend" tabindex=${entries.length > 10 ? 0 : nothing}>
    ${entries.map(
      ({ text, line, group, flags }) =>
        html`<li>${line ? html`<i class=${line}></i>` : swatch(group, flags)}${text}</li>`,
    )}
    ${sliceNote(store)}
  </ul>`;
}
