import { batch, computed, signal } from "@preact/signals-core";
import { extent } from "d3-array";
import { html, nothing } from "lit";
import type { JobOutput } from "../../../engine/jobs.ts";
import type { Overlay } from "../../../plot/plot-canvas.ts";
import { pixelX, pixelY } from "../../../scene/frame.ts";
import { css } from "../../../scene/palette.ts";
import { during, live } from "../../../state/live.ts";
import { count, plural, rounded } from "../../../ui/format.ts";
import { chart, drawAxes, drawDot, drawLine, evenTicks, PINK, PURPLE, type Sheet } from "../parts/chart.ts";
import { overlay } from "../parts/overlay.ts";
import { rowButton } from "../parts/selection.ts";
import { type Painting, smallPlot } from "../parts/small-plot.ts";
import { absent, figures, note, tex } from "../parts/text.ts";
import type { View } from "../view.ts";
import styles from "./solver.css?inline";

type State = JobOutput<"stepTowards">;

/** In milliseconds. Playing starts at this pace and quickens, since the late steps change little. */
const FIRST_PAUSE = 500;
const MOST_SAMPLES = 300;
let lastRun = 0;

/** A history against the step. With a `goal`, its axis is logarithmic and reaches down to that. */
function drawHistory(sheet: Sheet, title: string, history: Float64Array, goal?: number): undefined {
  const values = goal ? history.map((value) => Math.log10(Math.max(value, goal / 10))) : history;
  const [low = 0, high = 0] = extent([
    ...(goal ? [Math.log10(goal)] : []),
    ...extent(values.filter(Number.isFinite)),
  ] as number[]);
  const y = low < high ? ([low, high] as const) : ([low - 1, high] as const);
  const steps = Math.max(10, values.length - 1);
  const powers = evenTicks(y).filter(([power]) => Number.isInteger(power));
  const up = goal ? powers.map(([power]) => [power, rounded(10 ** power)] as const) : undefined;
  const axes = drawAxes(sheet, { x: [0, steps], y }, ["step", title], evenTicks([0, steps], 2), up);
  const pixel = (step: number) => [axes.x(step), axes.y(values[step])] as const;
  const stride = Math.ceil(values.length / MOST_SAMPLES);
  const sampled = [...values.keys()].filter((step) => step % stride === 0 || step === values.length - 1);
  const colour = css(sheet.palette.classes[PURPLE]);
  if (goal)
    drawLine(
      sheet.pen,
      [0, steps].map((step) => [axes.x(step), axes.y(Math.log10(goal))]),
      sheet.palette.ink,
      1,
      [4, 3],
    );
  drawLine(sheet.pen, sampled.map(pixel), colour);
  drawDot(sheet.pen, pixel(values.length - 1), 3.5, colour);
}

export const solver: View = {
  title: "Solver",
  group: "found",
  styles,
  byPair: true,
  start(context) {
    const { store, pair } = context;
    const goal = signal({ id: ++lastRun, until: 0 });
    const playing = signal(false);
    const restart = () =>
      batch(() => {
        playing.value = false;
        goal.value = { id: ++lastRun, until: 0 };
      });
    during(context, () => {
      void [store.shown.value, pair.value];
      restart();
    });

    const state = computed((): State | undefined => answer.value.value);
    const chosenPair = computed((): Overlay => {
      const [moved, { x, y }] = [
        state.value?.finished === false ? state.value.moved : [],
        store.plainMarks.value,
      ];
      return (pen, frame, palette) => {
        const ends = moved.map(({ row }) => [pixelX(frame, x[row]), pixelY(frame, y[row])] as const);
        drawLine(pen, ends, css(palette.classes[PINK]), 2);
        for (const end of ends) drawDot(pen, end, 13, css(palette.classes[PINK], 0.35));
      };
    });
    const painting = signal<Painting>({});
    const plot = smallPlot(context, "The model after the steps so far", () => painting.value);
    const answer = live(
      context,
      "stepTowards",
      () =>
        store.shown.value?.fit &&
        plot.request.value && { ...goal.value, labels: pair.value.labels, request: plot.request.value },
      ({ picture }) => picture?.tint?.image.close(),
    );
    during(context, () => {
      painting.value = { ...state.value, overlay: chosenPair.value };
    });
    overlay(context, () => chosenPair.value);
    context.signal.addEventListener("abort", () =>
      store.engine
        .peek()
        ?.run("endSteps", undefined)
        .catch(() => {}),
    );

    const advance = (until: number) => (goal.value = { id: goal.peek().id, until });
    during(context, () => {
      const now = state.value;
      if (!now || now.id !== goal.peek().id || store.paused.value) return;
      const unreached = now.iteration < goal.peek().until;
      if (now.finished) playing.value = false;
      else if (unreached || playing.value) {
        const next = () =>
          advance(unreached ? goal.peek().until : now.iteration + Math.ceil((now.iteration + 1) / 40));
        const timer = setTimeout(next, unreached ? 0 : FIRST_PAUSE / (1 + now.iteration / 5));
        return () => clearTimeout(timer);
      }
    });

    const tolerance = computed(() => store.scene.value.options.tolerance);
    const charts = [
      chart(
        context,
        "",
        "The objective at each step",
        (sheet) => state.value && drawHistory(sheet, "objective", state.value.objectives),
      ),
      chart(
        context,
        "",
        "The violation at each step",
        (sheet) => state.value && drawHistory(sheet, "violation", state.value.violations, tolerance.value),
      ),
    ];

    function story({ finished, moved, convex }: State) {
      const ending = convex
        ? "This is the plot’s model."
        : "With this kernel, the plot’s model may be another such answer.";
      if (finished) return note(`No point breaks its condition by more than the tolerance. ${ending}`);
      if (!moved.length)
        return note(
          html`SMO changes two ${tex`\alpha`} at a time, the fewest that can keep the equality constraint. Step to see the first pair.`,
        );
      return html`<p class="row wrap">${moved.map(({ row, alpha }) => rowButton(store, row, `Row ${row + 1}: α → ${rounded(alpha)}`))}</p>`;
    }

    return () => {
      const now = state.value;
      const [iteration, over] = [now?.iteration ?? 0, !now || now.finished];
      const hurrying = !over && goal.value.until === Infinity;
      const toggle = () => {
        if (now?.finished) restart();
        else if (hurrying) advance(iteration);
        playing.value = !playing.value && !hurrying;
      };
      const jump = (until: number) => () => {
        playing.value = false;
        advance(until);
      };
      return html`<div class="row wrap">
          <button class="primary play" ?disabled=${!now} @click=${toggle}>${playing.value || hurrying ? "Pause" : "Play"}</button>
          <button ?disabled=${over} @click=${jump(iteration + 1)}>Step</button>
          <button ?disabled=${over} @click=${jump(Infinity)}>Finish</button>
          <button class="quiet" ?disabled=${!iteration} @click=${restart}>Restart</button>
        </div>
        ${now ? figures([count(iteration), plural(iteration, "step")], [rounded(now.objective, 5), "objective"], [rounded(now.violation, 2), "violation"]) : absent(store, answer.value)}
        <div ?hidden=${!store.shown.value?.fit}>${plot.element}</div>
        ${now ? html`<div class="story">${story(now)}</div><div class="columns">${charts}</div>` : nothing}`;
    };
  },
};
