import { computed, signal } from "@preact/signals-core";
import { html, nothing } from "lit";
import { confusionTable } from "../../../panels/readout.ts";
import { derive } from "../../../state/derive.ts";
import { live, liveAside } from "../../../state/live.ts";
import { checkbox } from "../../../ui/fields.ts";
import { count } from "../../../ui/format.ts";
import { watch } from "../../../ui/watch.ts";
import { chart, PURPLE } from "../parts/chart.ts";
import { bareProblem } from "../parts/last-model.ts";
import { plotLines, requestFor } from "../parts/plot-lines.ts";
import { absent, choices, errorText, figures, note, part, vacant } from "../parts/text.ts";
import { atRest, foldsFor } from "../parts/validation.ts";
import type { View, ViewContext } from "../view.ts";
import { FRESH_POINTS, SOURCES, testSources } from "./sources.ts";
import styles from "./test.css?inline";
import { drawResiduals } from "./test-charts.ts";
import { thresholdParts } from "./threshold.ts";

/** The best rule that any model could find, where the generator's densities are known. */
function bayesRule(context: ViewContext, { fresh, source }: ReturnType<typeof testSources>) {
  const { store } = context;
  const drawn = signal(true);
  const known = computed(() => (source.value === "fresh" ? fresh.value : undefined));
  const request = requestFor(store);
  // The boundary is the same for every model, so it is traced again only for another window.
  const window = derive(
    () => [store.frame.value, request.value?.axes.join()],
    () => request.value,
  );
  const score = liveAside(
    context,
    "bayesError",
    () => known.value?.law && { law: known.value.law, sample: known.value.sample },
  );
  const boundary = liveAside(context, "bayesBoundary", () => {
    const [law, where] = [known.value?.law, window.value];
    return drawn.value && law && !where?.directions && where?.axes.every((axis) => axis >= 0)
      ? { law, request: where }
      : undefined;
  });
  plotLines(context, { hue: PURPLE, dashed: true, text: "Bayes boundary" }, () => boundary.value.value);
  return {
    score,
    control: () => checkbox("Draw the Bayes boundary", drawn.value, (on) => (drawn.value = on)),
  };
}

function start(context: ViewContext) {
  const { store, pair } = context;
  const sources = testSources(store);
  const { fresh, offered, chosen, source } = sources;
  const judged = computed(() => {
    const { fit } = store.shown.value ?? {};
    return fit && store.task.value !== "outliers" ? { ...pair.value, classes: fit.classes } : undefined;
  });
  const onSample = live(context, "testSample", () => {
    const sample = source.value === "fresh" ? fresh.value?.sample : store.shown.value?.problem.data.heldOut;
    return source.value !== "folds" && judged.value && sample?.rows.length
      ? { ...judged.value, sample }
      : undefined;
  });
  const question = atRest(store, () => {
    const [shown, folds] = [store.shown.value, foldsFor(store)];
    return source.value === "folds" && judged.value && shown
      ? { ...judged.value, problem: bareProblem(shown.problem), folds }
      : undefined;
  });
  const onFolds = liveAside(context, "testFolds", () => question.value);
  const answer = computed(() => (source.value === "folds" ? onFolds : onSample).value);
  const bayes = bayesRule(context, sources);
  const threshold = thresholdParts(context, () => answer.value.value?.ranking);
  const residuals = chart(context, "residuals", "The residuals against the predictions", (sheet) => {
    const fit = answer.value.value?.fit;
    return fit && drawResiduals(sheet, fit, store.shown.value?.fit?.tube ?? 0);
  });

  function results() {
    const [outcome, fit] = [answer.value.value, store.shown.value?.fit];
    if (!outcome || !fit) return absent(store, answer.value);
    const { size, error, table, ranking } = outcome;
    const floor = bayes.score.value.value;
    const measure = store.task.value === "curve" ? "mean squared error" : "wrong";
    const scores: [string, unknown][] = [
      [errorText(store, fit.error), `${measure} in training`],
      [errorText(store, error), `on ${count(size)} unseen points`],
    ];
    if (floor) scores.push([errorText(store, floor.error), "by the Bayes rule"]);
    const about = {
      heldOut:
        "These are the hollow points, which the model was not trained on. Once you choose settings by them, they flatter the model too.",
      folds: `Each point is predicted by a model that was trained without its fold, one of ${foldsFor(store)}.`,
      fresh: `These are ${count(FRESH_POINTS)} new points from the pattern’s generator.${floor ? " The Bayes rule knows that generator, so in the long run no model does better." : ""}`,
    };
    const whole = table && (table.classes.length > 2 || !ranking);
    return html`<div class="part">${figures(...scores)}
        ${whole ? confusionTable(table, store.scene.value.classes) : nothing}</div>
      ${ranking ? threshold(ranking) : table ? note("The curves need unseen points of both classes.") : nothing}
      ${table ? nothing : part("Residuals", residuals, note("The dashed lines are the tube. A pattern here is something that the model has missed."))}
      ${part("The unseen points", note(about[source.value]), floor ? bayes.control() : nothing)}`;
  }

  return () => {
    if (store.task.value === "outliers") return vacant("With one class there are no labels to test against.");
    const all = offered.value.map((each) => [each, SOURCES[each]] as const);
    return html`${all.length > 1 ? choices("Points to test on", all, source.value, (each) => (chosen.value = each)) : nothing}
      ${watch(results)}${answer.value.busy ? html`<progress aria-label="Testing"></progress>` : nothing}`;
  };
}

export const test: View = { title: "Test", group: "good", byPair: true, onPlot: true, styles, start };
