import { max } from "d3-array";
import { html } from "lit";
import { classVariable } from "../../../plot/swatch.ts";
import type { Pixel } from "../../../plot/tools.ts";
import { classColour, css } from "../../../scene/palette.ts";
import type { Store } from "../../../state/store.ts";
import { rounded } from "../../../ui/format.ts";
import { drawAxes, drawDot, drawLine, GREEN, PURPLE, type Sheet } from "../parts/chart.ts";
import type { DualProblem } from "../parts/condition-jobs.ts";
import { focusIn, groupOf, rowButton } from "../parts/selection.ts";
import { decimal } from "../parts/text.ts";

const STRIP = 7;
/** Past this many, bars are too thin to tell apart, and are sorted by height instead. */
const MOST_BARS = 200;

const hue = (value: number) => (value < 0 ? GREEN : PURPLE);
export const largestEntry = (q: Float64Array) => max(q, Math.abs) || 1;

/** `q` has a row and a column for each of `sample`, which are indexes into `rows`. */
type Matrix = Pick<DualProblem, "q" | "sample" | "rows">;

export function matrixTable(store: Store, { q, sample, rows }: Matrix, name = "Q") {
  const largest = largestEntry(q);
  const cell = (value: number) => {
    const tint = `color-mix(in srgb, ${classVariable(hue(value))} ${(35 * Math.abs(value)) / largest}%, transparent)`;
    return html`<td .style=${`background:${tint}`}>${Number.isInteger(value) ? rounded(value, 6) : decimal(value, 2)}</td>`;
  };
  return html`<div class="written" .style=${`--points:${sample.length}`}><table class="matrix" aria-label="The matrix ${name}">
    <tr><td></td>${sample.map((index) => html`<th scope="col">${rows[index] + 1}</th>`)}</tr>
    ${sample.map(
      (index, n) => html`<tr><th scope="row">${rowButton(store, rows[index], rows[index] + 1)}</th>
        ${sample.map((_, m) => cell(q[n * sample.length + m]))}</tr>`,
    )}
  </table></div>`;
}

export function drawMatrix(store: Store, { pen, palette, width }: Sheet, problem: Matrix) {
  const { q, sample, rows } = problem;
  const size = sample.length;
  const [side, largest] = [width - STRIP, largestEntry(q)];
  const image = new ImageData(size, size);
  q.forEach((value, at) => {
    image.data.set(palette.classes[hue(value)], 4 * at);
    image.data[4 * at + 3] = (255 * Math.abs(value)) / largest;
  });
  const cells = new OffscreenCanvas(size, size);
  cells.getContext("2d")?.putImageData(image, 0, 0);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(cells, STRIP, STRIP, side, side);
  const step = side / size;
  sample.forEach((index, at) => {
    pen.fillStyle = css(classColour(palette, groupOf(store, rows[index])));
    pen.fillRect(STRIP + at * step, 0, step + 0.5, STRIP - 3);
    pen.fillRect(0, STRIP + at * step, STRIP - 3, step + 0.5);
    if (rows[index] !== store.selected.value) return;
    pen.strokeStyle = palette.ink;
    pen.strokeRect(0.5, STRIP + at * step, width - 1, step);
    pen.strokeRect(STRIP + at * step, 0.5, step, width - 1);
  });
  return ([, top]: Pixel) => {
    store.selected.value = rows[sample[Math.max(0, Math.floor((top - STRIP) / step))]];
  };
}

export function drawAlphas(store: Store, sheet: Sheet, problem: DualProblem) {
  const { pen, palette } = sheet;
  const { rows, alpha, bound } = problem;
  const group = (index: number) => groupOf(store, rows[index]);
  const order =
    rows.length > MOST_BARS
      ? problem.order.toSorted((a, b) => group(a) - group(b) || alpha[b] - alpha[a])
      : problem.order;
  const [highest, ceiling] = [max(alpha) || 1, max(bound) as number];
  const near = ceiling <= 4 * highest;
  const name = problem.type === "one-classification" ? "bound" : "C";
  const title = problem.hard
    ? "α, with no upper bound"
    : `α, and ${name} = ${rounded(ceiling)} ${near ? "dashed" : "far above"}`;
  const { x, y } = drawAxes(
    sheet,
    { x: [0, order.length], y: [0, near ? ceiling : highest] },
    ["points", title],
    [],
  );
  const step = x(1) - x(0);
  order.forEach((index, at) => {
    if (!alpha[index] && step < 2) return;
    pen.fillStyle = css(classColour(palette, group(index)));
    const bar = Math.max(1, Math.min(28, 0.75 * step));
    pen.fillRect(x(at + 0.5) - bar / 2, y(alpha[index]), bar, y(0) - y(alpha[index]) + 1.5);
  });
  const ends = order.flatMap((index, at): Pixel[] =>
    bound[index] === bound[order[at - 1]] && bound[index] === bound[order[at + 1]]
      ? []
      : [at, at + 1].map((end) => [x(end), y(bound[index])]),
  );
  if (near) drawLine(pen, ends, palette.ink, 1, [4, 3]);
  const focus = order.indexOf(focusIn(store, problem));
  if (focus >= 0) drawDot(pen, [x(focus + 0.5), y(0) + 7], 3.5, palette.ink);
  return ([left]: Pixel) => {
    store.selected.value = rows[order[Math.floor((left - x(0)) / step)]];
  };
}
