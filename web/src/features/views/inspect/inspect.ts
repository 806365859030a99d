import { extent } from "d3-array";
import { html, nothing } from "lit";
import { swatch } from "../../../plot/swatch.ts";
import { live } from "../../../state/live.ts";
import type { Store } from "../../../state/store.ts";
import { count, rounded } from "../../../ui/format.ts";
import { formula } from "../../../ui/formula.ts";
import { watch } from "../../../ui/watch.ts";
import { chart, drawAxes, drawRule, type Sheet } from "../parts/chart.ts";
import type { Conditions } from "../parts/condition-jobs.ts";
import { formulationOf } from "../parts/formulations.ts";
import { circleFocus, drawPoints } from "../parts/point-chart.ts";
import { probe } from "../parts/probe.ts";
import { CASE_FLAGS, focusIn, rowChooser } from "../parts/selection.ts";
import {
  absent,
  coefficientTex,
  decimal,
  equation,
  figures,
  ledger,
  NOT_UNIQUE,
  note,
  part,
  tex,
} from "../parts/text.ts";
import type { View } from "../view.ts";
import styles from "./inspect.css?inline";
import { pruning } from "./prune.ts";

const LISTED_TERMS = 5;
const LISTED_WEIGHTS = 12;

/** Every point's α against its y·f. The conditions keep them all on one step-shaped line. */
function drawConditions(store: Store, sheet: Sheet, conditions: Conditions) {
  const { alpha, score } = conditions;
  const [, name, edge] = formulationOf(conditions).score;
  const [low = 0, high = 0] = extent(score);
  const pad = 0.06 * (high - low) + 0.1;
  const top = extent(alpha)[1] || 1;
  const { x, y } = drawAxes(sheet, { x: [low - pad, high + pad], y: [0, top] }, [name, "α"]);
  if (edge !== undefined) drawRule(sheet, x(edge));
  return drawPoints(store, sheet, conditions, (index) => [x(score[index]), y(alpha[index])]);
}

/** A case in words. Only α is sure of it: a point at either end of α's range may be exactly on the margin too. */
function caseWords(conditions: Conditions, kind: number, focus: number): string {
  const { cases, onMargin } = conditions;
  const { edge, cases: rules } = formulationOf(conditions);
  if (kind === 1) return rules[kind][2];
  if (kind === cases[focus] && onMargin[focus])
    return kind ? `A support vector on ${edge}, at its bound` : `On ${edge}, yet with no say in f`;
  const touching = cases.filter((each, index) => each === kind && onMargin[index]).length;
  if (touching && cases.every((each, index) => each !== kind || onMargin[index])) return `On ${edge}`;
  return rules[kind][2] + (touching ? `, but ${count(touching)} exactly on ${edge}` : "");
}

function point(store: Store, conditions: Conditions) {
  const { rows, alpha, score, slack, cases } = conditions;
  const formulation = formulationOf(conditions);
  const index = focusIn(store, conditions);
  const counts = [0, 0, 0];
  for (const kind of cases) counts[kind]++;
  return html`${rowChooser(store, conditions)}
    ${
      index < 0
        ? nothing
        : figures(
            [rounded(alpha[index], 4), tex`\alpha`],
            [decimal(score[index]), formula(formulation.score[0])],
            [decimal(slack[index]), html`slack ${tex`\xi`}`],
          )
    }
    <ul class="cases" aria-label="Optimality cases">
      ${formulation.cases.map(
        ([range, rule], kind) => html`<li aria-current=${kind === cases[index]}>
          ${swatch(undefined, CASE_FLAGS[kind])}<span>${tex`${range},\ \ ${rule}`}<small>${caseWords(conditions, kind, index)}</small></span>
          <small>${count(counts[kind])} of ${count(rows.length)}</small></li>`,
      )}
    </ul>
    ${conditions.unique === false ? note(NOT_UNIQUE) : nothing}`;
}

function weights(store: Store, { plane, w, margin, bias }: Conditions, scaled: boolean) {
  if (!plane || !w || margin === null) return nothing;
  const { features } = store.data.value;
  const number = (value: number) => (scaled ? rounded(value, 4) : decimal(value));
  const names = Array.from(
    w.subarray(0, LISTED_WEIGHTS),
    (_, at) => html`${tex`w`} for ${features[at]?.name}`,
  );
  const rows: [unknown, number, number][] = names.map((name, at) => [name, plane.w[at], w[at]]);
  rows.push([tex`b`, plane.bias, bias]);
  const regression = store.task.value === "curve";
  const width: [string, unknown][] = regression ? [] : [[decimal(margin), html`margin ${tex`1/\|w\|`}`]];
  const table = () =>
    ledger(
      "The weights",
      ["In the data’s units", "Scaled"],
      [
        ...rows.map(([name, ...values]) => [name, ...values.map(number)]),
        ...width.map(([value, name]) => [name, "–", value]),
      ],
    );
  const unscaled = () =>
    figures(...rows.map(([name, value]): [string, unknown] => [number(value), name]), ...width);
  return part(
    regression ? "The slope" : "The normal and the margin",
    equation(tex`w=\textstyle\sum${coefficientTex(store)}x_n`, tex`f(x)=w\cdot x+b`),
    scaled ? table() : unscaled(),
    scaled
      ? note(
          `Use the first column with the axes’ own numbers, and the second to compare the predictors.${regression ? "" : " The margin mixes the columns, so it has only scaled units."}`,
        )
      : nothing,
    w.length > LISTED_WEIGHTS
      ? note(`These are the first ${LISTED_WEIGHTS} of ${count(w.length)} weights.`)
      : nothing,
  );
}

export const inspect: View = {
  title: "Inspect",
  group: "does",
  styles,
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
    circleFocus(context, () => answer.value.value);

    return () => {
      const conditions = answer.value.value;
      if (!conditions) return absent(store, answer.value);
      const scaled = store.shown.value?.scene.options.scale !== false;
      return html`<div class="part">${point(store, conditions)}${pruning(store, conditions)}</div>${weights(store, conditions, scaled)}
        ${part("f as a sum", watch(sum))}
        ${part("All the points", scatter, note("No point can leave this step: α is 0 on one side of the margin, and at its bound on the other."))}
        ${scaled ? note("α, K and the shares of f are in the scaled units that the kernel sees.") : nothing}`;
    };
  },
};
