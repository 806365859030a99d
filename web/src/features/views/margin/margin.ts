import { computed, signal, untracked } from "@preact/signals-core";
import { html, nothing } from "lit";
import { switchesOf } from "../../../plot/switches.ts";
import type { Place } from "../../../scene/plane.ts";
import { during, live } from "../../../state/live.ts";
import { PURPLE } from "../parts/chart.ts";
import { overlay } from "../parts/overlay.ts";
import { legendLine, requestFor } from "../parts/plot-lines.ts";
import { absent, note } from "../parts/text.ts";
import type { View, ViewContext } from "../view.ts";
import { lineOf } from "./band.ts";
import { drawBand, drawHulls, drawSlacks } from "./draw-band.ts";
import styles from "./margin.css?inline";
import { obstacle } from "./obstacle.ts";
import { ownLine } from "./own-line.ts";
import { explanation, type Standing, scoreboard, verdict } from "./scoreboard.ts";

function start(context: ViewContext) {
  const { store, pair } = context;
  const request = requestFor(store);
  const possible = computed(() => !obstacle(store, request.value));
  /** Without a model, the classes to try are the two that no line separates. */
  const labels = computed(() => {
    const { fit, failure, problem } = store.shown.value ?? {};
    if (fit) return pair.value.labels;
    return failure?.code === "not-separable" ? (failure.classes ?? [...new Set(problem?.data.y)]) : [];
  });
  const facts = live(context, "lineContest", () => {
    const [axes, shown] = [request.value?.axes, store.shown.value];
    const { kernel, transform } = shown?.problem.options ?? {};
    if (!possible.value || !axes || kernel !== "linear" || transform || labels.value.length !== 2)
      return undefined;
    return { machine: pair.value.machine, labels: labels.value, axes, separable: Boolean(shown?.fit) };
  });
  const unit = computed(() => facts.value.value?.contest.scale as Place | undefined);
  const line = ownLine(
    context,
    () => unit.value,
    () => facts.value.value?.optimum?.line,
  );
  const trial = live(context, "lineTrial", () => {
    const [contest, band] = [facts.value.value?.contest, line.band.value];
    return contest && band && { contest, line: lineOf(band) };
  });
  const revealed = signal(false);
  const plain = computed(() => store.rules.value.formulas === false);

  // The student's line starts again on other points, but not at a lesson's next step on the same ones.
  const puzzle = computed(() => {
    const [{ dataset, axes, lesson }, { points }] = [store.scene.value, store.history.desk.value.start];
    return JSON.stringify([dataset, axes, lesson, points.length, points[0], pair.value.machine]);
  });
  during(context, () => {
    void puzzle.value;
    untracked(line.reset);
    revealed.value = false;
  });
  const switches = switchesOf(store);
  switches.veil(context, () => possible.value && !revealed.value);

  legendLine(context, { hue: PURPLE, text: "your line" }, () => line.band.value);
  overlay(context, () => {
    const { hulls, optimum } = facts.value.value ?? {};
    const groups = labels.value.map((label) => store.scene.value.classes.indexOf(label));
    return !plain.value && hulls
      ? drawHulls(hulls, groups, revealed.value ? optimum?.segment : [])
      : undefined;
  });
  overlay(
    context,
    () => line.band.value && drawBand(line.band.value, plain.value ? undefined : trial.value.value?.side),
  );
  overlay(
    context,
    () =>
      trial.value.value && unit.value && drawSlacks(trial.value.value, unit.value, store.plainMarks.value),
  );

  function reveal(): void {
    revealed.value = !revealed.value;
    line.following.value = false;
  }

  const standing = computed((): Standing | undefined => {
    const [known, own] = [facts.value.value, trial.value.value];
    if (!possible.value || !known || !own) return undefined;
    return {
      ...{ own, hard: known.hard, revealed: revealed.value, plain: plain.value },
      best: revealed.value ? known.optimum?.trial : undefined,
      scaled: known.scaled,
    };
  });

  function buttons({ own: { clearance }, revealed: shown }: Standing) {
    const widen = () => clearance > 0 && line.widenTo(clearance);
    const follow = () => (line.following.value = true);
    return html`<button class=${shown ? "" : "primary"} @click=${reveal}>${shown ? "Hide" : "Show"} the SVM’s line</button>
      ${
        shown && facts.value.value?.optimum?.line
          ? html`<button aria-disabled=${line.following.value} @click=${follow}>Put mine on it</button>`
          : html`<button aria-disabled=${clearance <= 0} @click=${widen}>Widen to fit</button>`
      }`;
  }

  // On a phone a lesson's text pushes the view out of sight, so the buttons join the verdict under the plot.
  const crowded = () => context.plot.stacked.value && store.visit.value && facts.value.value?.optimum;
  switches.remark.value = () => {
    const now = standing.value;
    return (
      now &&
      html`<p><b>${verdict(now)}</b></p>${crowded() ? html`<div class="line-buttons">${buttons(now)}</div>` : nothing}`
    );
  };
  context.signal.addEventListener("abort", () => (switches.remark.value = undefined));

  return () => {
    const [known, now] = [facts.value.value, standing.value];
    if (!possible.value) return obstacle(store, request.value);
    if (!known || !now) return absent(store, facts.value);
    return html`<div class="part"><p class="verdict-line" role="status">${verdict(now)}</p>
        ${crowded() ? nothing : html`<div class="row wrap">${buttons(now)}</div>`}${scoreboard(now)}</div>
      ${note("Drag the round grips to place your line, and the square one to set its margin. The arrow keys move a focused grip, finely with Shift.")}
      ${now.plain ? nothing : explanation(known, now.revealed)}`;
  };
}

export const margin: View = { title: "Margin", group: "does", byPair: true, onPlot: true, styles, start };
