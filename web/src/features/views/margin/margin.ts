import { computed, signal, untracked } from "@preact/signals-core";
import { html, nothing } from "lit";
import type { PaintRequest } from "../../../engine/paint.ts";
import { switchesOf } from "../../../plot/switches.ts";
import { withKernel } from "../../../scene/edits.ts";
import type { Place } from "../../../scene/plane.ts";
import { during, live } from "../../../state/live.ts";
import type { Store } from "../../../state/store.ts";
import { count, plural } from "../../../ui/format.ts";
import { GREEN, PINK, PURPLE } from "../parts/chart.ts";
import { overlay } from "../parts/overlay.ts";
import { legendLine, requestFor } from "../parts/plot-lines.ts";
import { absent, key, note, offer, tex, vacant } from "../parts/text.ts";
import type { View, ViewContext } from "../view.ts";
import { lineOf } from "./band.ts";
import { drawBand, drawHulls, drawSlacks } from "./draw-band.ts";
import type { LineContest } from "./line-jobs.ts";
import styles from "./margin.css?inline";
import { ownLine } from "./own-line.ts";
import { type Standing, scoreboard, verdict } from "./scoreboard.ts";

/** Why a straight line cannot be tried on this scene, if it cannot. */
function obstacle(store: Store, request: PaintRequest | undefined) {
  if (store.task.value !== "classify")
    return vacant("A margin lies between two classes, and this model has none.");
  if (store.scene.value.options.transform?.length)
    return vacant("After a transform, the margin is in z-space, where you cannot draw.");
  if (store.scene.value.options.kernel !== "linear") {
    return vacant(
      "With this kernel, the margin is in the kernel’s feature space, where you cannot draw. The linear kernel has it on the plot.",
      offer(store, "kernel", "Use the linear kernel", (scene) => withKernel(scene, "linear")),
    );
  }
  return request?.directions || request?.axes.some((axis) => axis < 0)
    ? vacant("Drawing a line needs a predictor on each axis.")
    : undefined;
}

function explanation({ contest, hard, hulls, optimum }: LineContest, revealed: boolean) {
  const others = contest.scale.length - 2;
  const hullNote = optimum
    ? html`The shaded shapes are the classes’ convex hulls. The SVM’s line halves the ${key(GREEN, "shortest segment")} between them.`
    : "The shaded shapes are the classes’ convex hulls, and no line can part hulls that meet.";
  return [
    html`A ${key(PINK, "segment")} is a point’s slack ${tex`\xi`}: how far it falls short of its own edge, in margins.
      ${hard ? "A hard margin allows none." : nothing} The arrow ${tex`w`} grows as the margin narrows.`,
    revealed && hulls && hullNote,
    others > 0 && `The SVM also uses ${count(others)} ${plural(others, "predictor")} that your line cannot.`,
    contest.scale.some((unit) => unit !== 1) &&
      "Widths and right angles are those of the scaled columns, so they may look skew.",
  ].map((text) => (text ? note(text) : nothing));
}

function start(context: ViewContext) {
  const { store, pair } = context;
  const request = requestFor(store);
  const possible = computed(() => !obstacle(store, request.value));
  const labels = computed(() =>
    pair.value.labels.length ? pair.value.labels : [...new Set(store.data.value.y)].slice(0, 2),
  );
  const facts = live(context, "lineContest", () => {
    const axes = request.value?.axes;
    const ready =
      possible.value &&
      store.shown.value?.scene.options.kernel === "linear" &&
      !store.shown.value.problem.options.transform &&
      labels.value.length === 2;
    return ready && axes ? { machine: pair.value.machine, labels: labels.value, axes } : undefined;
  });
  const unit = computed((): Place | undefined => {
    const contest = facts.value.value?.contest;
    return contest && [contest.scale[contest.axes[0]], contest.scale[contest.axes[1]]];
  });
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

  // Other points are a new puzzle, but the next step of a lesson on the same points is not.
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
    return revealed.value && !plain.value && hulls ? drawHulls(hulls, groups, optimum?.segment) : undefined;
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
    if (line.following.value) line.reset();
  }

  const standing = computed((): Standing | undefined => {
    const [known, own] = [facts.value.value, trial.value.value];
    if (!possible.value || !known || !own) return undefined;
    return {
      ...{ own, hard: known.hard, revealed: revealed.value, plain: plain.value },
      best: revealed.value ? known.optimum?.trial : undefined,
      scaled: known.contest.scale.some((each) => each !== 1),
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
