import { max } from "d3-array";
import { html, nothing } from "lit";
import { classVariable } from "../../../plot/swatch.ts";
import { pixelX, pixelY } from "../../../scene/frame.ts";
import { classColour, css } from "../../../scene/palette.ts";
import { live } from "../../../state/live.ts";
import { count, rounded } from "../../../ui/format.ts";
import type { ViewContext } from "../view.ts";
import { drawLine } from "./chart.ts";
import type { Sum } from "./condition-jobs.ts";
import { overlay } from "./overlay.ts";
import { groupOf, rowButton } from "./selection.ts";
import { absent, coefficientTex, decimal, equation, note, signed, tex } from "./text.ts";

/** Draws a spoke from the handle to each support vector, as thick as its share. */
function drawShares(context: ViewContext, sum: () => Sum | undefined): void {
  const { store, handles } = context;
  overlay(context, () => {
    const [terms, place, { x, y, group }] = [sum()?.terms, handles[0].place.value, store.plainMarks.value];
    if (!terms?.length || !place) return undefined;
    return (pen, frame, palette) => {
      const centre = [pixelX(frame, place[0]), pixelY(frame, place[1])] as const;
      const widest = terms.length > 40 ? 2 : 6;
      pen.lineCap = "round";
      for (const { row, share } of terms) {
        const size = Math.abs(share / terms[0].share);
        const colour = css(classColour(palette, group[row] ?? 0), 0.12 + 0.45 * size);
        drawLine(pen, [centre, [pixelX(frame, x[row]), pixelY(frame, y[row])]], colour, 0.3 + widest * size);
      }
    };
  });
}

/** f at the handle x, as a sum. The largest `listed` terms get a line each. */
export function probe(context: ViewContext, listed: number): () => unknown {
  const { store, handles, pair } = context;
  handles[0].show(context);
  const answer = live(context, "sumAt", () => {
    const place = handles[0].features();
    return place && store.shown.value?.fit && { place, machine: pair.value.machine, listed };
  });
  if (listed) drawShares(context, () => answer.value.value);

  function verdict({ f, predicted }: Sum) {
    const { labels } = pair.value;
    if (store.task.value === "curve") return `The curve there is at ${rounded(predicted as number, 4)}.`;
    if (!labels.length)
      return predicted ? "f is not negative, so x is inside." : "f is negative, so x is an outlier.";
    const side = labels[f > 0 ? 1 : 0];
    const vote =
      store.shown.value?.fit?.classes.length === 2 ? "" : ` The vote of all pairs says ${predicted}.`;
    return `f is ${f > 0 ? "positive" : f < 0 ? "negative" : "0"}, so this machine says ${side}.${vote}`;
  }

  function table({ terms, size, rest, bias, f }: Sum) {
    const largest = max([terms[0]?.share ?? 0, rest, bias, f], Math.abs) || 1;
    const line = (name: unknown, factors: unknown[], share: number, colour = "var(--faint)") => html`<tr>
      <th scope="row">${name}</th>${factors.map((factor) => html`<td>${factor}</td>`)}<td>${signed(share)}</td>
      <td class="bar"><i .style=${`--size:${share / largest};--colour:${colour}`}></i></td></tr>`;
    const others = size - listed;
    return html`<table class="ledger" aria-label="The terms of f">
      <thead><tr><th>Support vector</th><th>${tex`${coefficientTex(store)}`}</th>
        <th>${tex`K`}</th><th>Share</th><td></td></tr></thead>
      <tbody>
        ${terms
          .slice(0, listed)
          .map(({ row, coefficient, kernel, share }) =>
            line(
              rowButton(store, row),
              [signed(coefficient), decimal(kernel)],
              share,
              classVariable(groupOf(store, row)),
            ),
          )}
        ${others > 0 ? line(`${count(others)} more`, ["", ""], rest) : nothing}${line(tex`b`, ["", ""], bias)}
      </tbody>
      <tfoot>${line(tex`f(x)`, ["", ""], f, "var(--ink)")}</tfoot>
    </table>`;
  }

  return () => {
    const sum = answer.value.value;
    if (!sum) return absent(store, answer.value);
    const total = `= ${decimal(sum.rest)} ${sum.bias < 0 ? "−" : "+"} ${decimal(Math.abs(sum.bias))} = ${decimal(sum.f)}`;
    return html`${equation(
      tex`f(x)=\textstyle\sum_{\mathrm{SV}}${coefficientTex(store)}K(x_n,x)+b`,
      listed ? nothing : html`<span>${total}</span>`,
    )}
      ${listed ? table(sum) : nothing}${note(html`${verdict(sum)} Drag ${tex`x`} on the plot to ask elsewhere.`)}`;
  };
}
