import { computed } from "@preact/signals-core";
import { html, nothing } from "lit";
import { rounded } from "../../../ui/format.ts";
import { watch } from "../../../ui/watch.ts";
import { chart, GREEN, PURPLE } from "../parts/chart.ts";
import { key, note, part, vacant } from "../parts/text.ts";
import { foldsFor } from "../parts/validation.ts";
import type { View, ViewContext } from "../view.ts";
import { cellName, errorMaps, scoreText } from "./error-map.ts";
import { type Axis, type Cell, SYMBOLS } from "./grid-values.ts";
import { ownGrid } from "./own-grid.ts";
import { drawPath } from "./path-charts.ts";
import { bestOf, cellScores } from "./scores.ts";
import styles from "./tune.css?inline";

function start(context: ViewContext) {
  const { store } = context;
  const { level, uses, valuesFor, form } = ownGrid(store);
  const possible = computed(() => store.task.value !== "outliers" && foldsFor(store) >= 2);
  const columnOf = (axis: Axis, rest: Cell = {}) =>
    valuesFor(axis).map((value): Cell => ({ ...rest, [axis]: value }));
  const columns = computed(() => {
    const degrees = uses("degree") ? columnOf("degree") : [{}];
    const tops = uses("gamma") ? degrees.flatMap((degree) => columnOf("gamma", degree)) : degrees;
    return possible.value ? tops.map((top) => columnOf(level.value, top)) : [];
  });
  const map = cellScores(context, () => columns.value);

  function path(axis: () => Axis, wanted: () => boolean) {
    const work = cellScores(context, () => (possible.value && wanted() ? [columnOf(axis())] : []));
    const picture = (measure: string, label: string) =>
      chart(context, measure === "error" ? "tall" : "", label, (sheet) =>
        drawPath(
          store,
          sheet,
          { axis: axis(), values: valuesFor(axis()), scores: work.scores.value.columns[0] ?? [] },
          measure,
        ),
      );
    return { ...work, picture };
  }
  const alongCost = path(
    () => level.value,
    () => true,
  );
  const alongGamma = path(
    () => "gamma",
    () => uses("gamma"),
  );
  const pictures = {
    errors: alongCost.picture("error", "Training and cross-validated error against C or ν"),
    norm: alongCost.picture("‖w‖", "The length of w against C or ν"),
    supports: alongCost.picture("support vectors", "The number of support vectors against C or ν"),
    gamma: alongGamma.picture("error", "Training and cross-validated error against γ"),
  };
  const all = [map, alongCost, alongGamma];

  function status() {
    const { state, failure } = map.scores.value;
    const best = bestOf(columns.value, map.scores.value);
    const states = all.map(({ scores }) => scores.value.state);
    const action = states.includes("running") ? "cancel" : states.includes("stopped") ? "retry" : undefined;
    const act = () => action && all.map((each) => each[action]());
    const none = failure ?? (state === "done" ? "None of these values gives a model" : "No scores yet");
    return html`<div class="row status">
      <p>${best ? html`Best${state === "done" ? "" : " so far"}: <b>${scoreText(store, best.score)}</b> at ${cellName(best.cell)}` : none}</p>
      ${action ? html`<button @click=${act}>${action === "cancel" ? "Cancel" : "Start again"}</button>` : nothing}
    </div>`;
  }

  return () => {
    if (store.task.value === "outliers") {
      return vacant(
        "With one class there are no labels to be wrong about: ν sets the share of outliers, so there is no error to tune.",
      );
    }
    if (!possible.value) return vacant("Cross-validation needs some points first.");
    const { options } = store.scene.value;
    const { fit } = store.shown.value ?? {};
    const unit = store.task.value === "curve" ? "Mean squared error" : "Per cent wrong";
    const keys = html`${key(GREEN, "Training", "dashed")} ${key(PURPLE, "Cross-validated")}<br />`;
    const symbol = SYMBOLS[level.value];
    return html`<div class="part">${watch(status)}${watch(() => errorMaps(store, level.value, columns.value, map.scores.value))}
        ${note(`${unit} in ${foldsFor(store)}-fold cross-validation, ± the standard deviation over the folds. Stronger colour is better, and a tie goes to the fewest support vectors. Click a cell to use it.`)}
        ${form()}</div>
      ${part(
        `Along ${symbol}${uses("gamma") ? `, at γ = ${rounded(options.gamma)}` : ""}`,
        pictures.errors,
        html`<div class="columns">${pictures.norm}${pictures.supports}</div>`,
        note(
          html`${keys}A ${symbol === "C" ? "larger C" : "smaller ν"} buys a closer fit with a longer w.${(fit?.classes.length ?? 0) > 2 ? " Here w is all the pairs’ together." : ""}`,
        ),
      )}
      ${
        uses("gamma")
          ? part(
              `Along γ, at ${symbol} = ${rounded(options[level.value])}`,
              pictures.gamma,
              note(html`${keys}Where the two part, the model is learning the noise.`),
            )
          : nothing
      }`;
  };
}

export const tune: View = { title: "Tune", group: "good", styles, start };
