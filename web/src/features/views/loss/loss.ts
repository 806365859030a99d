import { computed, signal } from "@preact/signals-core";
import { html, nothing } from "lit";
import type { Lines } from "../../../engine/contour.ts";
import { classVariable } from "../../../plot/swatch.ts";
import { withOptions } from "../../../scene/scene.ts";
import { during, live, liveAside } from "../../../state/live.ts";
import type { Store } from "../../../state/store.ts";
import { checkbox } from "../../../ui/fields.ts";
import { count, rounded } from "../../../ui/format.ts";
import { chart, GREEN, PINK, PURPLE } from "../parts/chart.ts";
import { bareProblem } from "../parts/last-model.ts";
import { plotLines, requestFor } from "../parts/plot-lines.ts";
import { circleFocus } from "../parts/point-chart.ts";
import { focusIn, rowChooser } from "../parts/selection.ts";
import {
  absent,
  decimal,
  figures,
  INDEFINITE,
  key,
  ledger,
  note,
  offer,
  part,
  tex,
  vacant,
} from "../parts/text.ts";
import type { View, ViewContext } from "../view.ts";
import styles from "./loss.css?inline";
import { drawLosses } from "./loss-chart.ts";
import type { Losses } from "./loss-jobs.ts";

const NAMES = {
  hinge: "Hinge",
  logistic: "Logistic",
  "zero-one": "0/1",
  "epsilon-insensitive": "ε-insensitive",
};

function lossTable(store: Store, losses: Losses) {
  const { kinds, score, regression } = losses;
  const index = focusIn(store, losses);
  const cell = (values: Float64Array) => (index < 0 ? "–" : decimal(values[index]));
  const rows = kinds.map(({ name, points, total }) => [
    `${NAMES[name]} loss`,
    cell(points),
    rounded(total, 4),
  ]);
  return ledger(
    "Losses",
    ["This point", "All points"],
    [[regression ? tex`y-f` : tex`y\,f`, cell(score), ""], ...rows],
  );
}

function objective({ norm, penalty, primal, hard }: Losses) {
  if (norm === undefined || penalty === undefined || primal === undefined)
    return note(`${INDEFINITE} So there is no ‖w‖.`);
  if (hard)
    return [
      figures([rounded(norm, 4), tex`\tfrac12\|w\|^2`]),
      note("A hard margin allows no loss, so this is all of it."),
    ];
  const bar = (size: number, colour: string) =>
    html`<i .style=${`flex:${size / primal};background:${colour}`}></i>`;
  return html`<div class="two-parts">${bar(norm, classVariable(PURPLE))}${bar(penalty, "var(--ink)")}</div>
    ${figures(
      [rounded(norm, 4), html`${key(PURPLE, "")}${tex`\tfrac12\|w\|^2`}`],
      [rounded(penalty, 4), html`<span class="key ink"></span>${tex`C`} × the loss`],
      [rounded(primal, 4), "their sum"],
    )}
    ${note("The first part asks for a gentle f, and the second for a close fit. C is the rate of exchange.")}`;
}

/** Logistic regression's boundary on the main plot, and the part of the view that goes with it. */
function logisticOverlay(context: ViewContext, losses: () => Losses | undefined) {
  const { store, pair } = context;
  const wanted = signal(true);
  const request = requestFor(store);
  const possible = computed(() => {
    const known = losses();
    return known?.norm !== undefined && !known.hard && !known.regression;
  });
  const answer = liveAside(context, "logisticBoundary", () => {
    const [shown, where] = [store.shown.value, request.value];
    const asked = wanted.value && possible.value && store.task.value === "classify";
    return asked && shown?.fit && where
      ? { problem: bareProblem(shown.problem), machine: pair.value.machine, request: where }
      : undefined;
  });
  // A small move is easier to see beside the place where the line was.
  const before = signal<Lines | undefined>(undefined);
  during(context, () => {
    before.value = store.history.inGesture.value ? answer.peek().value : undefined;
  });
  plotLines(context, { hue: GREEN, faint: true }, () => before.value);
  plotLines(context, { hue: GREEN, dashed: true, text: "logistic regression" }, () => answer.value.value);

  return ({ hard, cases, rows }: Losses) => {
    if (hard) {
      const soften = offer(store, "cost", "Use a soft margin", (scene) =>
        withOptions(scene, { cost: store.softCost }),
      );
      return html`${note("The logistic loss never reaches 0, so logistic regression needs a finite C.")}<div>${soften}</div>`;
    }
    if (!possible.value) return note("Logistic regression needs a kernel that is an inner product.");
    const { failure, busy } = answer.value;
    const supports = count(cases.filter(Boolean).length);
    return html`<div class="row">${checkbox("Draw its boundary", wanted.value, (on) => (wanted.value = on))}
        ${busy ? html`<progress aria-label="Fitting logistic regression"></progress>` : nothing}</div>
      ${note(
        failure ??
          `It has the same kernel and C. Its loss is never 0, so all ${count(rows.length)} points pull on it, where only ${supports} pull on the SVM. Drag a point that has no ring, and only the green line moves.`,
      )}`;
  };
}

function start(context: ViewContext) {
  const { store, pair } = context;
  const answer = live(context, "losses", () =>
    store.task.value !== "outliers" && store.shown.value?.fit ? pair.value.machine : undefined,
  );
  const known = () => answer.value.value;
  const picture = chart(context, "pickable losses", "Each point's loss against its score", (sheet) => {
    return answer.value.value && drawLosses(store, sheet, answer.value.value);
  });
  const logistic = logisticOverlay(context, known);
  circleFocus(context, known);

  return () => {
    const losses = known();
    if (store.task.value === "outliers")
      return vacant("A loss compares f with a label, and one class has no labels.");
    if (!losses) return absent(store, answer.value);
    const scaled = store.shown.value?.fit?.scaling.target
      ? " These numbers are in standard deviations of y."
      : "";
    const keys = losses.regression
      ? `The ε-insensitive loss is 0 within the tube, and grows evenly outside it.${scaled}`
      : html`<span class="key ink">Hinge</span> ${key(GREEN, "Logistic", "dashed")} ${key(PINK, "0/1")}<br />
          A point’s hinge loss is its slack, ${tex`\max(0,\,1-y\,f)`}.`;
    return html`<div class="part">${picture}${note(keys)}</div>
      ${part("The objective", objective(losses))}
      ${losses.regression ? nothing : part("Logistic regression", logistic(losses))}
      ${part("One point’s loss", rowChooser(store, losses), lossTable(store, losses))}`;
  };
}

export const loss: View = { title: "Loss", group: "does", byPair: true, onPlot: true, styles, start };
