import { html, nothing } from "lit";
import type { Cell } from "../../scene/scene.ts";
import type { Table } from "../../scene/table.ts";
import { count, plural } from "../../ui/format.ts";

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
