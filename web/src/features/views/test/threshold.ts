import { computed, signal } from "@preact/signals-core";
import { tickStep } from "d3-array";
import { html, nothing } from "lit";
import { confusionTable } from "../../../panels/readout.ts";
import { swatch } from "../../../plot/swatch.ts";
import { during, live } from "../../../state/live.ts";
import { percent } from "../../../ui/format.ts";
import { slider } from "../../../ui/slider.ts";
import { chart, PINK } from "../parts/chart.ts";
import { plotLines, requestFor } from "../parts/plot-lines.ts";
import { decimal, figures, note, part } from "../parts/text.ts";
import type { ViewContext } from "../view.ts";
import { drawCurve, drawHistogram, entryAt, rangeOf } from "./test-charts.ts";
import type { Ranking } from "./test-jobs.ts";

const SLIDER_STOPS = 100;

/** One machine's f on the unseen rows, and all that follows from the threshold at which it is cut. */
export function thresholdParts(context: ViewContext, ranking: () => Ranking | undefined) {
  const { store, pair } = context;
  const level = signal(0);
  const subject = computed(() =>
    JSON.stringify([store.scene.value.dataset, store.visit.value?.step, pair.value.machine]),
  );
  during(context, () => {
    void subject.value;
    level.value = 0;
  });
  const groups = ({ labels }: Ranking) => labels.map((label) => store.scene.value.classes.indexOf(label));
  const stepIn = (known: Ranking) => tickStep(...rangeOf(known), SLIDER_STOPS);

  const request = requestFor(store);
  const moved = computed(() => Boolean(level.value && ranking()));
  const line = live(context, "thresholdLine", () =>
    moved.value && request.value
      ? { request: request.value, machine: pair.value.machine, level: level.value }
      : undefined,
  );
  plotLines(context, { hue: PINK, text: "threshold" }, () => line.value.value);

  const histogram = chart(
    context,
    "sweepable",
    "A histogram of f for each class, with the threshold",
    (sheet) => {
      const known = ranking();
      if (!known) return undefined;
      const [valueAt, step] = [drawHistogram(sheet, known, groups(known), level.value), stepIn(known)];
      return (pixel) => (level.value = Number((Math.round(valueAt(pixel) / step) * step).toPrecision(6)));
    },
  );
  const curve = (kind: "roc" | "precision", label: string) =>
    chart(context, "curve", label, (sheet) => {
      const known = ranking();
      return known && drawCurve(sheet, kind, known, level.value);
    });
  const curves = [curve("roc", "The ROC curve"), curve("precision", "The precision-recall curve")];

  return (known: Ranking) => {
    const { labels, truePositives: hits, falsePositives: alarms, area, averagePrecision } = known;
    const [at, last] = [entryAt(known, level.value), hits.length - 1];
    const confusion = [
      [alarms[last] - alarms[at], hits[last] - hits[at]],
      [alarms[at], hits[at]],
    ];
    const [min, max] = rangeOf(known);
    const share = (some: number, all: number) => (all ? percent(some / all) : "–");
    const positive = html`${swatch(groups(known)[1])}${labels[1]}`;
    return html`${part(
      html`<span class="called">Say ${positive} where f passes a threshold</span>`,
      histogram,
      slider(
        store,
        { label: "Threshold", help: "", min, max, step: stepIn(known) },
        level.value,
        (value) => (level.value = value),
      ),
      html`<div class="beside">${confusionTable({ classes: labels, confusion }, store.scene.value.classes)}
        ${figures(
          [share(hits[at], hits[last]), `recall: of all ${labels[1]}, found`],
          [share(hits[at], hits[at] + alarms[at]), `precision: of those called ${labels[1]}, right`],
        )}</div>`,
      level.value
        ? note(
            `At this threshold, ${share(confusion[0][1] + confusion[1][0], hits[last] + alarms[last])} of these rows are wrong. The model itself still cuts at 0.`,
          )
        : nothing,
    )}
    ${part(
      "Every threshold at once",
      html`<div class="columns">
        <div>${curves[0]}${figures([decimal(area), "area under the ROC curve"])}</div>
        <div>${curves[1]}${figures([decimal(averagePrecision), "area under precision-recall"])}</div>
      </div>`,
      note(
        "The dot is your threshold, and the dotted lines are what guessing gives. A perfect ranking has areas of 1.",
      ),
    )}`;
  };
}
