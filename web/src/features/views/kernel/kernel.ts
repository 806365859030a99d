import { computed } from "@preact/signals-core";
import { html, nothing } from "lit";
import type { MercerResult } from "../../../engine/kernel-jobs.ts";
import { halo } from "../../../plot/highlights.ts";
import { switchesOf } from "../../../plot/switches.ts";
import { kernelEquation } from "../../../scene/kernel-tex.ts";
import { css } from "../../../scene/palette.ts";
import { during, live } from "../../../state/live.ts";
import { paintRequest } from "../../../state/plotted.ts";
import { count, rounded } from "../../../ui/format.ts";
import { formula } from "../../../ui/formula.ts";
import { watch } from "../../../ui/watch.ts";
import { drawMatrix, matrixTable } from "../dual/dual-charts.ts";
import { chart, drawAxes, GREEN, PURPLE, type Sheet } from "../parts/chart.ts";
import { overlay } from "../parts/overlay.ts";
import { absent, equation, key, note, part, tex } from "../parts/text.ts";
import { atRest } from "../parts/validation.ts";
import type { View, ViewContext } from "../view.ts";
import { verdict, witnessSum } from "./verdict.ts";

const SHADE_DENSITY = 0.5;
/** Up to this many points, the matrix is written out. */
const MOST_WRITTEN = 7;
/** Of more eigenvalues than twice this, only the two ends are drawn. */
const END = 20;

/** Shades the plot by K(x, ·) in place of the model's classes. It gives the range of K there. */
function shade(context: ViewContext) {
  const { store, handles } = context;
  const answer = live(
    context,
    "kernelShade",
    () => {
      const [shown, frame, palette, pin] = [
        store.shown.value,
        store.frame.value,
        store.palette.value,
        handles[0].features(),
      ];
      if (!shown || !frame || !palette || !pin) return undefined;
      const request = paintRequest(store.scene.value, shown.problem.data, frame, palette, SHADE_DENSITY);
      const colours = [palette.classes[GREEN], palette.classes[PURPLE]] as const;
      return request.axes[0] < 0 ? undefined : { ...request, pin, colours: [...colours] as const };
    },
    ({ tint }) => tint.image.close(),
  );
  const { backdrop } = switchesOf(store);
  during(context, () => {
    backdrop.value = answer.value.value?.tint;
    return () => {
      backdrop.value = undefined;
    };
  });
  return () => {
    const { least = 0, most = 0 } = answer.value.value ?? {};
    const range =
      answer.value.value && least <= most
        ? ` On the plot it runs from ${rounded(least)} to ${rounded(most)}.`
        : "";
    return note(
      html`Drag ${tex`x`}. The shade is ${tex`K(x,\cdot)`}: how like ${tex`x`} each place is, ${key(PURPLE, "positive")} or ${key(GREEN, "negative")}.${range}`,
    );
  };
}

/** Heights are square roots, or the small negative ones that matter would not show beside the largest. */
function drawSpectrum(sheet: Sheet, { eigenvalues, valid }: MercerResult): undefined {
  const { pen, palette } = sheet;
  const cut = eigenvalues.length > 2 * END;
  const shown = cut ? [...eigenvalues.slice(0, END), 0, ...eigenvalues.slice(-END)] : eigenvalues;
  const root = (value: number) => Math.sign(value) * Math.sqrt(Math.abs(value));
  const [top, bottom] = [Math.max(0, shown[0]), valid ? 0 : Math.min(0, shown.at(-1) as number)];
  const span = root(top) - root(bottom) || 1;
  const ticks = [...new Set([top, bottom, 0])].filter(
    (_, at) => at < 2 || Math.min(root(top), -root(bottom)) > span / 7,
  );
  const { x, y } = drawAxes(
    sheet,
    { x: [0, shown.length], y: [root(bottom), root(bottom) + span] },
    [
      cut ? `the ${END} largest, and the ${END} smallest` : "from the largest down",
      "eigenvalue, on a square-root scale",
    ],
    [],
    ticks.map((value) => [root(value), rounded(value)]),
  );
  const width = Math.min(24, 0.75 * (x(1) - x(0)));
  shown.forEach((value, at) => {
    if (cut && at === END) return;
    const height = value < 0 && valid ? 0 : y(root(value)) - y(0);
    pen.fillStyle = css(palette.classes[height > 0 ? GREEN : PURPLE]);
    pen.fillRect(x(at + 0.5) - width / 2, y(0), width, height > 0 ? height + 1 : height - 1);
  });
}

export const kernel: View = {
  title: "Kernel",
  group: "found",
  onPlot: true,
  start(context) {
    const { store, handles } = context;
    handles[0].show(context);
    const shadeNote = shade(context);
    // The test is too dear for every frame of a drag, so its last result stands until the drag ends.
    const outcome = atRest(store, () => store.shown.value);
    const answer = live(context, "kernelMatrix", () => outcome.value && {});
    const result = computed(() => answer.value.value);
    overlay(context, () => {
      const rows = (result.value?.test.witness ?? result.value?.test.asymmetry)?.rows;
      return rows && halo(store.plainMarks.value, rows);
    });
    const heat = chart(
      context,
      "heat pickable",
      "The kernel’s matrix",
      (sheet) => result.value && drawMatrix(store, sheet, result.value),
    );
    const spectrum = chart(
      context,
      "tall",
      "The matrix’s eigenvalues",
      (sheet) => result.value && drawSpectrum(sheet, result.value.test),
    );

    function test() {
      if (!result.value) return absent(store, answer.value);
      const { test, sample } = result.value;
      const negative = test.valid
        ? "None is negative, beyond rounding."
        : `The smallest is ${rounded(test.eigenvalues.at(-1) ?? 0)}.`;
      const some =
        sample.length < store.data.value.rows.length ? `, for ${count(sample.length)} of them` : "";
      return html`${verdict(test)}${test.witness ? witnessSum(store, test.witness) : nothing}
        ${test.eigenvalues.length ? part("Eigenvalues", spectrum, note(`A kernel’s matrix has no negative one, on any points. ${negative}`)) : nothing}
        ${part(
          "The matrix",
          sample.length > MOST_WRITTEN ? heat : matrixTable(store, result.value, "K"),
          note(
            html`${tex`K(x_n,x_m)`} for each two points${some}. ${store.task.value === "classify" ? "A kernel that suits the classes is deepest within each." : ""}`,
          ),
        )}`;
    }

    return () =>
      html`${equation(formula(kernelEquation(store.scene.value)))}${watch(shadeNote)}${watch(test)}`;
  },
};
