// What Mercer's test found, in words.
import { html, nothing } from "lit";
import type { MercerResult } from "../../../engine/kernel-jobs.ts";
import type { Store } from "../../../state/store.ts";
import { count, rounded } from "../../../ui/format.ts";
import { rowButton } from "../parts/selection.ts";
import { equation, note, tex } from "../parts/text.ts";

/** A witness of more points than this has too many terms to write out. */
const MOST_WRITTEN = 4;
const MOST_LISTED = 12;

export function verdict({ valid, witness, asymmetry, points, partial }: MercerResult) {
  const where = partial ? `${count(points)} of the points` : `these ${count(points)} points`;
  const [title, text] = valid
    ? [
        `Passes Mercer’s test on ${where}.`,
        "That is evidence and no proof: other points could still rule it out.",
      ]
    : asymmetry
      ? ["Not a kernel.", "It is not symmetric: swapping two points changes its value."]
      : [
          "Not a kernel.",
          witness &&
            `${count(witness.rows.length)} of the points ${witness.rows.length > 1 ? "are" : "is"} enough to prove it.`,
        ];
  return html`<p class="verdict ${valid ? "" : "invalid"}" role="status"><b>${title}</b> ${text}</p>`;
}

const factor = (value: number, digits: number) =>
  value < 0 ? `(${rounded(value, digits)})` : rounded(value, digits);

/** cᵀKc, term by term. A pair of different points comes twice. */
export function witnessSum(
  store: Store,
  { rows, coefficients: c, matrix, sum }: NonNullable<MercerResult["witness"]>,
) {
  const size = rows.length;
  const largest = Math.max(...Array.from(matrix, Math.abs)) * Math.max(...c.map((each) => each * each));
  // The terms nearly cancel, so they need enough digits for the reader's own sum to come out negative too.
  const digits = Math.min(15, 3 + Math.max(0, Math.ceil(Math.log10(largest / -sum))));
  const terms = rows.flatMap((_, n) =>
    rows.slice(n).map((_, further) => {
      const factors = [c[n], c[n + further], matrix[n * size + n + further]].map((value) =>
        factor(value, digits),
      );
      return html`<span>${n || further ? "+" : "="} ${further ? "2 · " : ""}${factors.join(" · ")}</span>`;
    }),
  );
  const line = (row: number, at: number) =>
    html`<tr><th scope="row">${rowButton(store, row)}</th><td>${rounded(c[at], digits)}</td></tr>`;
  return html`<table class="ledger" aria-label="The witness">
      <thead><tr><th>Ringed point</th><th>${tex`c_n`}</th></tr></thead>
      <tbody>${rows.slice(0, MOST_LISTED).map(line)}</tbody>
    </table>
    ${size > MOST_LISTED ? note(`And ${count(size - MOST_LISTED)} more points.`) : nothing}
    ${equation(
      tex`\textstyle\sum_{n,m}c_n c_m K(x_n,x_m)`,
      size <= MOST_WRITTEN ? terms : nothing,
      html`<b>= ${rounded(sum)}</b>`,
    )}
    ${note(html`For a kernel this sum is ${tex`\|\sum c_n\Phi(x_n)\|^2`}, which cannot be negative. So no ${tex`\Phi`} exists.`)}`;
}
