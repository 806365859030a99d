import { computed, signal } from "@preact/signals-core";
import { html, nothing } from "lit";
import type { JobOutput } from "../../../engine/jobs.ts";
import { drawRegions } from "../../../plot/draw-regions.ts";
import { kernelEquation } from "../../../scene/kernel-tex.ts";
import { css } from "../../../scene/palette.ts";
import { during, live } from "../../../state/live.ts";
import { paintRequest } from "../../../state/plotted.ts";
import { count, plural, rounded } from "../../../ui/format.ts";
import { formula } from "../../../ui/formula.ts";
import { slider } from "../../../ui/slider.ts";
import { watch } from "../../../ui/watch.ts";
import { PINK } from "../parts/chart.ts";
import { overlay } from "../parts/overlay.ts";
import { absent, decimal, equation, figures, INDEFINITE, key, note, part, tex } from "../parts/text.ts";
import type { View, ViewContext } from "../view.ts";
import styles from "./kernel-trick.css?inline";

const LISTED_FEATURES = 10;
const LINE_DENSITY = 0.4;
const TERMS = { label: "Taylor terms", help: "", min: 1, max: 30, step: 1 };
const COLUMNS = { label: "dimensions", symbol: "d", help: "", min: 1, max: 100, step: 1 };
const DEGREE = { label: "order", symbol: "Q", help: "", min: 1, max: 10, step: 1 };

/** A feature in TeX. In the second order xᵢxⱼ and xⱼxᵢ both appear, so factors keep their order. */
function featureName(columns: number[], weight: number, letter: string): string {
  const factors = [...new Set(columns)].map((column) => {
    const power = columns.filter((each) => each === column).length;
    return `${letter}_{${column + 1}}${power > 1 ? `^{${power}}` : ""}`;
  });
  const number = Number(weight.toPrecision(3));
  return (number === 1 && factors.length ? "" : `${number}\\,`) + factors.join("");
}

function featureTable({ features, count: all, rest, product }: JobOutput<"expansion">, letter: string) {
  const line = (name: unknown, values: (number | undefined)[]) =>
    html`<tr><th scope="row">${name}</th>${values.map((value) => html`<td>${value === undefined ? "" : decimal(value)}</td>`)}</tr>`;
  return html`<table class="ledger" aria-label="The features">
    <thead><tr><th>Feature</th><th>${tex`\Phi(x)`}</th><th>${tex`\Phi(x')`}</th><th>Product</th></tr></thead>
    <tbody>${features.map(({ columns, weight, values }) => line(formula(featureName(columns, weight, letter)), values))}
      ${all > features.length ? line(`${count(all - features.length)} more`, [undefined, undefined, rest]) : nothing}</tbody>
    <tfoot>${line("Sum", [undefined, undefined, product])}</tfoot>
  </table>`;
}

/** A whole number with its slider. */
function counter({ store }: ViewContext, spec: typeof TERMS, start: number) {
  const value = signal(Math.min(start, spec.max));
  const set = (next: number) => (value.value = Math.max(spec.min, Math.min(spec.max, Math.round(next))));
  return { value, control: () => slider(store, spec, value.value, set) };
}

function effort(context: ViewContext) {
  const columns = counter(context, COLUMNS, context.store.data.value.features.length);
  const { kernel, degree: own } = context.store.scene.value.options;
  const degree = counter(context, DEGREE, kernel === "polynomial" ? own : 2);
  const answer = live(context, "polynomialEffort", () => ({
    columns: columns.value.value,
    degree: degree.value.value,
  }));
  return () => {
    const { features = 0, direct = 0, trick = 0 } = answer.value.value ?? {};
    return html`${note(html`Multiplications for one value of ${tex`(1+x\cdot x')^Q`}, as the data and the order grow.`)}
      <div class="columns">${columns.control()}${degree.control()}</div>
      ${figures(
        [rounded(features, 7), html`features ${tex`\tilde d`}`],
        [rounded(direct, 7), html`by way of ${tex`\Phi`}`],
        [count(trick), html`by way of ${tex`K`}`],
      )}`;
  };
}

/** The Gaussian cut short: its slider, and its boundary over the true one. */
function series(context: ViewContext, gaussian: () => boolean) {
  const { store } = context;
  const terms = counter(context, TERMS, 3);
  const answer = live(context, "truncated", () => {
    const [shown, frame, palette] = [store.shown.value, store.frame.value, store.palette.value];
    if (!gaussian() || !shown?.fit || !frame || !palette) return undefined;
    const request = paintRequest(store.scene.peek(), shown.problem.data, frame, palette, LINE_DENSITY);
    return { degree: terms.value.value - 1, request: { ...request, probability: false } };
  });
  overlay(context, () => {
    const picture = answer.value.value?.picture;
    return (
      picture &&
      ((pen, frame, palette) =>
        drawRegions(pen, frame, { ...palette, ink: css(palette.classes[PINK]) }, picture))
    );
  });
  function template() {
    const { value, failure, code } = answer.value;
    if (!store.shown.value?.fit) return terms.control();
    const verdict =
      value && store.task.value !== "curve"
        ? ` It calls ${count(value.differing)} ${plural(value.differing, "point")} differently from the Gaussian.`
        : "";
    return html`${terms.control()}${note(
      failure
        ? code === "not-separable"
          ? "So few terms cannot separate the classes. Add more."
          : `With these terms there is no model. ${failure}`
        : html`${key(PINK, "The pink line")} is the model with only these terms.${verdict}`,
    )}`;
  }
  return { terms: terms.value, template };
}

export const kernelTrick: View = {
  title: "Kernel trick",
  group: "found",
  styles,
  start(context) {
    const { store, handles } = context;
    for (const handle of handles) handle.show(context);
    during(context, () => {
      const [row, { x, y }] = [store.selected.value, store.plainMarks.value];
      if (row !== undefined) handles[0].chosen.value = [x[row], y[row]];
    });
    const options = computed(() => store.scene.value.options);
    const gaussian = computed(() => options.value.kernel === "radial");
    const indefinite = computed(
      () => options.value.kernel !== "custom" && store.shown.value?.fit?.features === null,
    );
    const { terms, template: truncation } = series(context, () => gaussian.value);
    const answer = live(context, "expansion", () => {
      const { kernel, gamma, degree, coef0 } = options.value;
      const [first, second] = handles.map((handle) => handle.features());
      if (!first || !second || indefinite.value || kernel === "custom") return undefined;
      return {
        points: [first, second],
        transform: { kernel, gamma, coef0, degree: gaussian.value ? terms.value - 1 : degree },
        listed: LISTED_FEATURES,
      };
    });
    const counts = effort(context);

    function identity() {
      const { value } = answer.value;
      if (indefinite.value) return note(`${INDEFINITE} Choose another kernel to see its features.`);
      if (options.value.kernel === "custom")
        return note(
          "A typed formula does not say what its features are. The Kernel view tests whether it has any.",
        );
      if (!value) return absent(store, answer.value);
      const enveloped = options.value.kernel.endsWith("radial");
      return html`<div class="identity">
          ${figures([decimal(value.product, 5), html`${tex`\Phi(x)\cdot\Phi(x')`}, from ${count(value.count)} ${plural(value.count, "feature")}`])}
          <b>${gaussian.value ? "→" : "="}</b>
          ${figures([decimal(value.kernel, 5), html`${tex`K(x,x')`}, in one step`])}
        </div>
        ${featureTable(value, options.value.transform?.length ? "z" : "x")}
        ${enveloped ? note(html`Each feature is also multiplied by ${tex`e^{-\gamma\|x\|^2}`}. The Gaussian’s own list never ends.`) : nothing}`;
    }

    return () => html`${equation(formula(kernelEquation(store.scene.value)))}
      ${note(html`Drag ${tex`x`} and ${tex`x'`} on the plot.${options.value.scale === false ? "" : " They are scaled first."}`)}
      ${gaussian.value ? watch(truncation) : nothing}${watch(identity)}${part("What the trick saves", watch(counts))}`;
  },
};
