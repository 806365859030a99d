import { html, nothing } from "lit";
import type { Fit } from "../engine/fit.ts";
import { switchesOf } from "../plot/switches.ts";
import { draftsOf } from "../state/formula-drafts.ts";
import type { Store } from "../state/store.ts";
import { count, plural, rounded, shownMargin } from "../ui/format.ts";

const figure = (value: string, caption: string) => html`<p><b>${value}</b> <span>${caption}</span></p>`;

/** The two counts that say most about a model. */
export function mainCounts(store: Store, { supportVectors, points, error }: Fit) {
  const wrong = count(Math.round(error * points));
  const errors = {
    classify: figure(wrong, `of ${count(points)} misclassified`),
    outliers: figure(wrong, `of ${count(points)} are outliers`),
    curve: figure(rounded(error), "mean squared error"),
  };
  return [figure(count(supportVectors), plural(supportVectors, "support vector")), errors[store.task.value]];
}

/** The width of the margin or of the tube, where the model has one. */
export function widths(store: Store, { margin, tube, parameters, scaling }: Fit) {
  const scaled = scaling.scale.some((unit) => unit !== 1);
  const space =
    parameters.kernel !== "linear" || parameters.transform
      ? "margin, in feature space"
      : scaled && "margin, in scaled units";
  return [
    margin === null ? nothing : figure(rounded(shownMargin(margin), 2), space || "margin 1/‖w‖"),
    store.task.value === "curve" && tube !== undefined ? figure(`±${rounded(tube, 2)}`, "tube") : nothing,
  ];
}

export function staleness(store: Store): string {
  const { progress, sketched } = store.training;
  return progress.value !== undefined || sketched.value || draftsOf(store).unfinished.value ? "stale" : "";
}

/** On a phone the panel scrolls, so the main counts stand under the plot. */
export function tally(store: Store) {
  const fit = switchesOf(store).veiled.value ? undefined : store.shown.value?.fit;
  return html`<div class="tally figures ${staleness(store)}">${fit ? mainCounts(store, fit) : nothing}</div>`;
}
