import { html, nothing } from "lit";
import { DELIMITER_NAMES, type Decimal, type Delimiter } from "../../../../wasm/src/table/types.ts";
import type { Cell } from "../../scene/scene.ts";
import type { Table } from "../../scene/table.ts";
import { checkbox, select } from "../../ui/fields.ts";
import { count, plural } from "../../ui/format.ts";
import type { Importer } from "./importer.ts";
import type { Reading } from "./read.ts";

const MOST_REMARKS = 6;

const DELIMITERS = Object.entries(DELIMITER_NAMES) as [Delimiter, string][];
const DECIMALS: [Decimal, string][] = [
  [".", "point"],
  [",", "comma"],
];

export const counted = (size: number, noun: string) => `${count(size)} ${plural(size, noun)}`;
export const clipped = (text: unknown, most = 40) => {
  const whole = String(text);
  return whole.length > most ? `${whole.slice(0, most)}…` : whole;
};

export interface PreviewColumn {
  /** Its index in the table. */
  at: number;
  note?: string;
  look?: "target" | "unused";
}

function cell(value: Cell, look: string) {
  return html`<td class="${look} ${value === null ? "absent" : ""}">${value === null ? "NA" : clipped(value)}</td>`;
}

/** A table's first rows. */
export function preview({ columns, points }: Table, shown: readonly PreviewColumn[], rows: number) {
  const head = points.slice(0, rows);
  const looks = shown.map(
    ({ at, look = "" }) => `${look} ${head.some((row) => typeof row[at] === "number") ? "number" : ""}`,
  );
  const heading = ({ at, note }: PreviewColumn, index: number) =>
    html`<th scope="col" class=${looks[index]}>
      ${clipped(columns[at])}${note ? html`<small>${note}</small>` : nothing}</th>`;
  return html`<div class="preview" tabindex="0" role="group" aria-label="The first rows"><table>
    <thead><tr>${shown.map(heading)}</tr></thead>
    <tbody>${head.map((row) => html`<tr>${shown.map(({ at }, index) => cell(row[at], looks[index]))}</tr>`)}</tbody>
  </table></div>`;
}

/** What the reader skipped and decided, and the means to overrule it. */
export function readingNotes({ dialect, skipped, notes }: Reading, importer: Importer) {
  const lines = skipped.map(
    ({ line, text, reason }) => `Skipped line ${line} (${reason}): ${clipped(text, 70)}`,
  );
  const list = (remarks: string[]) => remarks.map((remark) => html`<li>${remark}</li>`);
  const remarks = [...notes, ...lines];
  const [first, rest] = [remarks.slice(0, MOST_REMARKS), remarks.slice(MOST_REMARKS, 1000)];
  return html`${first.length ? html`<ul class="help remarks">${list(first)}</ul>` : nothing}
    ${
      rest.length
        ? html`<details class="help"><summary>${count(remarks.length - first.length)} more…</summary>
            <ul class="remarks">${list(rest)}</ul></details>`
        : nothing
    }
    ${
      dialect.format === "libsvm"
        ? html`<p class="help">Read as LIBSVM's sparse format.</p>`
        : html`<div class="choices dialect">
            ${select("Split at", DELIMITERS, dialect.delimiter, (delimiter) => importer.reread({ delimiter }))}
            ${select("Decimal", DECIMALS, dialect.decimal, (decimal) => importer.reread({ decimal }))}
            ${checkbox("Has column names", dialect.header, (header) => importer.reread({ header }))}
          </div>`
    }`;
}
