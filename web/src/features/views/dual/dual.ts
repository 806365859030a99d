import { html, nothing } from "lit";
import { live } from "../../../state/live.ts";
import type { Store } from "../../../state/store.ts";
import { select } from "../../../ui/fields.ts";
import { count, rounded } from "../../../ui/format.ts";
import { formula } from "../../../ui/formula.ts";
import { watch } from "../../../ui/watch.ts";
import { chart, GREEN, PURPLE } from "../parts/chart.ts";
import type { DualProblem } from "../parts/condition-jobs.ts";
import { formulationOf } from "../parts/formulations.ts";
import { probe } from "../parts/probe.ts";
import { focusIn } from "../parts/selection.ts";
import {
  absent,
  decimal,
  equation,
  figures,
  INDEFINITE,
  key,
  NOT_UNIQUE,
  note,
  part,
  tex,
} from "../parts/text.ts";
import type { View } from "../view.ts";
import styles from "./dual.css?inline";
import { drawAlphas, drawMatrix, largestEntry, matrixTable } from "./dual-charts.ts";

/** Up to this many points, Q is written out. */
const MOST_NUMBERS = 8;
/** Of each kind of support vector, in the list that chooses one. */
const MOST_CHOICES = 25;

const step = (number: number, title: string, ...content: unknown[]) =>
  part(html`<span class="step">${number}</span>${title}`, ...content);

function matrix(store: Store, problem: DualProblem, heatMap: HTMLElement) {
  const { rows, sample, q } = problem;
  const definition = equation(formula(formulationOf(problem).q));
  if (rows.length <= MOST_NUMBERS) return [definition, matrixTable(store, problem)];
  const largest = rounded(largestEntry(q));
  const size = count(rows.length);
  return html`${definition}<div class="beside">${heatMap}<div class="stack">
    <p>${key(PURPLE, `+${largest}`)} ${key(GREEN, `−${largest}`)}</p>
    ${note(html`${tex`Q_D`} is ${size} × ${size}${sample.length < rows.length ? `, sampled here at ${sample.length} points` : ""}.
      Its size depends on the points, and never on ${tex`\tilde d`}. Click a row to find its point.`)}</div></div>`;
}

function bias(store: Store, problem: DualProblem) {
  const { rows, cases, biases, bias: actual } = problem;
  const { bias: rule, cases: rules, edge } = formulationOf(problem);
  const index = focusIn(store, problem);
  const some = (kind: number) =>
    [...rows.keys()].filter((each) => cases[each] === kind).slice(0, MOST_CHOICES);
  const kinds = ["α = 0", store.task.value === "classify" ? "on the margin" : "on the edge", "at the bound"];
  const choices = [...new Set([...some(1), ...some(2), index])].map(
    (each) => [each, each < 0 ? "Choose one" : `Row ${rows[each] + 1}, ${kinds[cases[each]]}`] as const,
  );
  const chooser = select("Point s", choices, index, (each) => (store.selected.value = rows[each]));
  if (index < 0) return [equation(formula(rule)), chooser];
  const condition = formula(rules[cases[index]][1]);
  const reasons = [
    html`This point is no support vector. We only know that ${condition}, so it cannot give ${tex`b`}.`,
    html`Here ${condition} exactly, so any such point gives the same ${tex`b`}, to within the tolerance.`,
    html`At the bound we only know that ${condition}. The point may have slack, so it cannot give ${tex`b`}.`,
  ];
  return [
    equation(formula(rule)),
    chooser,
    figures(
      [decimal(biases[index]), `from row ${rows[index] + 1}`],
      [decimal(actual), html`the model’s ${tex`b`}`],
    ),
    note(
      cases[index] !== 1 && problem.onMargin[index]
        ? html`Its α does not promise it, but this point is exactly on ${edge}, so it gives the same ${tex`b`}.`
        : reasons[cases[index]],
    ),
    cases.includes(1)
      ? nothing
      : note("No α is strictly inside its range, so b is taken from the interval that the points allow."),
  ];
}

function objectives(problem: DualProblem) {
  const { primal, dual, gap, rows, dimensions } = problem;
  if (primal === undefined || dual === undefined || gap === undefined) {
    return note(`${INDEFINITE} There is no primal problem, and so no gap.`);
  }
  const formulation = formulationOf(problem);
  const [slacks, limits, multipliers, boxes] = formulation.sizes.map((each) => each * rows.length);
  const line = (name: string, ...cells: unknown[]) =>
    html`<tr><th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`;
  const unknowns = `${dimensions === null ? "?" : rounded(dimensions, 7)} + 1${slacks ? ` + ${count(slacks)}` : ""}`;
  return html`<table class="ledger" aria-label="Primal and dual">
      <thead><tr><td></td><th scope="col">Primal, minimised</th><th scope="col">Dual, maximised</th></tr></thead>
      <tbody>
        <tr class="small"><td></td><td>${formula(formulation.primal)}</td><td>${formula(formulation.dual)}</td></tr>
        ${line("Value", rounded(primal, 6), rounded(dual, 6))}
        ${line("Unknowns", unknowns, count(multipliers))}${line("Constraints", count(limits), count(boxes + 1))}
      </tbody>
      <tfoot>${line("Gap", "", rounded(Math.max(0, gap), 2))}</tfoot>
    </table>
    ${note(html`The dual is never above the primal, so a gap near 0 proves both optimal. What is left of it comes from the solver’s tolerance. The primal’s unknowns are
      the ${tex`\tilde d`} entries of ${tex`w`}, then ${tex`b`}${slacks ? ", then the slacks" : ""}.`)}`;
}

export const dual: View = {
  title: "Dual",
  group: "found",
  styles,
  byPair: true,
  start(context) {
    const { store, pair } = context;
    const answer = live(
      context,
      "dualProblem",
      () => store.shown.value?.fit && { machine: pair.value.machine, selected: store.selected.value },
    );
    const prediction = probe(context, 0);
    const drawn = (className: string, label: string, draw: typeof drawAlphas) =>
      chart(
        context,
        `pickable ${className}`,
        label,
        (sheet) => answer.value.value && draw(store, sheet, answer.value.value),
      );
    const heatMap = drawn("heat", "The matrix Q as a heat map", drawMatrix);
    const bars = drawn("", "Each point's α against its bound", drawAlphas);

    return () => {
      const problem = answer.value.value;
      if (!problem) return absent(store, answer.value);
      const found = problem.type === "nu-regression" ? "ε" : "C";
      return html`${problem.type.startsWith("nu") ? note(`ν finds ${found} for you. This is the problem with that ${found}, which has the same f.`) : nothing}
        ${store.shown.value?.scene.options.scale === false ? nothing : note("K, α and b are in the scaled units that the kernel sees. Inspect gives a line’s w and b in the data’s own.")}
        ${step(1, "Build Q from the kernel", matrix(store, problem, heatMap))}
        ${step(2, "Solve for α", equation(formulationOf(problem).programme.map((each) => formula(each))), bars, problem.unique === false ? note(NOT_UNIQUE) : nothing)}
        ${step(3, "Get b from a support vector", bias(store, problem))}
        ${step(4, "Predict", watch(prediction))}
        ${part("The two problems meet", objectives(problem))}`;
    };
  },
};
