import { extent, least } from "d3-array";
import { html, nothing } from "lit";
import { halo } from "../../../plot/highlights.ts";
import { swatch } from "../../../plot/swatch.ts";
import { classColour, css } from "../../../scene/palette.ts";
import { live } from "../../../state/live.ts";
import type { Store } from "../../../state/store.ts";
import { count, rounded } from "../../../ui/format.ts";
import { formula } from "../../../ui/formula.ts";
import { numberBox } from "../../../ui/slider.ts";
import { watch } from "../../../ui/watch.ts";
import { chart, drawAxes, drawDot, drawLine, type Sheet } from "../parts/chart.ts";
import type { Conditions } from "../parts/condition-jobs.ts";
import { formulationOf } from "../parts/formulations.ts";
import { overlay } from "../parts/overlay.ts";
import { probe } from "../parts/probe.ts";
import { CASE_FLAGS, focusIn, groupOf } from "../parts/selection.ts";
import { absent, coefficientTex, decimal, equation, figures, note, part, tex } from "../parts/text.ts";
import type { View } from "../view.ts";
import { pruning } from "./prune.ts";

const LISTED_TERMS = 5;
const LISTED_WEIGHTS = 12;
const MOST_DOTS = 1500;

/** Every point's α against its y·f. The conditions keep them all on one step-shaped line. */
function drawConditions(store: Store, sheet: Sheet, conditions: Conditions) {
  const { pen, palette } = sheet;
  const { rows, alpha, score } = conditions;
  const [, name, edge] = formulationOf(conditions).score;
  const [low = 0, high = 0] = extent(score);
  const pad = 0.06 * (high - low) + 0.1;
  const top = extent(alpha)[1] || 1;
  const { x, y } = drawAxes(sheet, { x: [low - pad, high + pad], y: [0, top] }, [name, "α"]);
  const pixel = (index: number) => [x(score[index]), y(alpha[index])] as const;
  if (edge !== undefined)
    drawLine(
      pen,
      [0, top].map((end) => [x(edge), y(end)]),
      palette.muted,
      1,
      [4, 3],
    );
  const stride = Math.ceil(rows.length / MOST_DOTS);
  const dot = (index: number, radius: number) =>
    drawDot(pen, pixel(index), radius, css(classColour(palette, groupOf(store, rows[index])), 0.8));
  for (let index = 0; index < rows.length; index++) {
    if (index % stride === 0 || conditions.cases[index] === 1) dot(index, stride > 1 ? 2 : 3);
  }
  const focus = focusIn(store, conditions);
  if (focus >= 0) {
    drawDot(pen, pixel(focus), 8, palette.ink);
    drawDot(pen, pixel(focus), 6.5, palette.paper);
    dot(focus, 4.5);
  }
  return ([left, up]: readonly number[]) => {
    const nearest = least(rows.keys(), (index) => Math.hypot(pixel(index)[0] - left, pixel(index)[1] - up));
    store.selected.value = rows[nearest ?? 0];
  };
}

function point(store: Store, conditions: Conditions) {
  const { rows, alpha, score, slack, cases } = conditions;
  const formulation = formulationOf(conditions);
  const index = focusIn(store, conditions);
  const row = store.selected.value ?? rows[index];
  const choose = (number: number) => {
    if (store.scene.value.points[number - 1]) store.selected.value = number - 1;
  };
  const counts = [0, 0, 0];
  for (const kind of cases) counts[kind]++;
  return html`<div class="row">${swatch(groupOf(store, row), CASE_FLAGS[cases[index]])}
      <label class="name">Row ${numberBox("Row to inspect", row + 1, choose)}</label>
      ${note("Click or drag any point.")}</div>
    ${
      index < 0
        ? note("This machine was not trained on that row, so it has no α here.")
        : figures(
            [rounded(alpha[index], 4), tex`\alpha`],
            [decimal(score[index]), formula(formulation.score[0])],
            [decimal(slack[index]), html`slack ${tex`\xi`}`],
          )
    }
    <ul class="cases" aria-label="Optimality cases">
      ${formulation.cases.map(
        ([range, rule, words], kind) => html`<li aria-current=${kind === cases[index]}>
          ${swatch(undefined, CASE_FLAGS[kind])}<span>${tex`${range},\ \ ${rule}`}<small>${words}</small></span>
          <small>${count(counts[kind])} of ${count(rows.length)}</small></li>`,
      )}
    </ul>`;
}

function weights(store: Store, { w, margin, bias }: Conditions) {
  if (!w || margin === null) return nothing;
  const { features } = store.data.value;
  const entries = [...w.subarray(0, LISTED_WEIGHTS)].map((value, at): [string, unknown] => [
    decimal(value),
    html`${tex`w`} for ${features[at]?.name}`,
  ]);
  const regression = store.task.value === "curve";
  entries.push([decimal(bias), tex`b`]);
  if (!regression) entries.push([decimal(margin), html`margin ${tex`1/\|w\|`}`]);
  return part(
    regression ? "The slope" : "The normal and the margin",
    equation(tex`w=\textstyle\sum${coefficientTex(store)}x_n`, tex`f(x)=w\cdot x+b`),
    figures(...entries),
    w.length > LISTED_WEIGHTS
      ? note(`These are the first ${LISTED_WEIGHTS} of ${count(w.length)} weights.`)
      : nothing,
  );
}

export const inspect: View = {
  title: "Inspect",
  byPair: true,
  start(context) {
    const { store, pair } = context;
    const answer = live(context, "conditions", () => store.shown.value?.fit && pair.value.machine);
    const sum = probe(context, LISTED_TERMS);
    const scatter = chart(
      context,
      "pickable",
      "Each point's α against how far it is from the boundary",
      (sheet) => {
        return answer.value.value && drawConditions(store, sheet, answer.value.value);
      },
    );
    overlay(context, () => {
      const conditions = answer.value.value;
      if (!conditions || store.selected.value !== undefined) return undefined;
      return halo(store.plainMarks.value, [conditions.rows[focusIn(store, conditions)]]);
    });

    return () => {
      const conditions = answer.value.value;
      if (!conditions) return absent(store, answer.value);
      const scaled = store.shown.value?.scene.options.scale !== false;
      return html`${point(store, conditions)}${pruning(store, conditions)}${weights(store, conditions)}
        ${part("f as a sum", watch(sum))}
        ${part("All the points", scatter, note("No point can leave this step: α is 0 on one side of the margin, and at its bound on the other."))}
        ${scaled ? note("All of these numbers are in the scaled units that the kernel sees.") : nothing}`;
    };
  },
};
