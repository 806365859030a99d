import { extent } from "d3-array";
import { html, nothing } from "lit";
import { forbiddenChanges } from "../../../scene/permission.ts";
import { withOptions } from "../../../scene/scene.ts";
import type { Store } from "../../../state/store.ts";
import { rounded } from "../../../ui/format.ts";
import { ARROWS } from "../parts/grip.ts";
import { errorText } from "../parts/text.ts";
import { type Axis, type Cell, SYMBOLS } from "./grid-values.ts";
import type { Score } from "./score-job.ts";
import { bestOf, type Scores } from "./scores.ts";

export const cellName = (cell: Cell) =>
  (Object.keys(SYMBOLS) as Axis[])
    .flatMap((axis) => (cell[axis] === undefined ? [] : `${SYMBOLS[axis]} = ${rounded(cell[axis])}`))
    .join(", ");

export const scoreText = (store: Store, { error, spread }: Score) =>
  `${errorText(store, error)} ± ${errorText(store, spread)}`;

/** A map is one stop for the Tab key, and the arrows move within it. */
function moveFocus(event: KeyboardEvent, columns: number): void {
  const arrow = ARROWS[event.key];
  if (!arrow) return;
  event.preventDefault();
  const buttons = [...(event.currentTarget as Element).querySelectorAll("button")];
  buttons[buttons.indexOf(event.target as HTMLButtonElement) + arrow[0] + columns * arrow[1]]?.focus();
}

/** A table of errors for each degree. Within each of `columns`, only `level` changes. */
export function errorMaps(store: Store, level: "cost" | "nu", columns: Cell[][], scores: Scores) {
  const best = bestOf(columns, scores)?.cell;
  const [low = 0, high = 0] = extent(scores.columns.flat(), (score) => score?.error);
  const short = (error: number) =>
    store.task.value === "curve" ? rounded(error, 2) : Math.round(100 * error);

  function button(column: Cell[], row: number, entry: Cell) {
    const [cell, score] = [column[row], scores.columns[columns.indexOf(column)]?.[row]];
    const applied = Object.entries(cell).every(
      ([axis, value]) => store.scene.value.options[axis as Axis] === value,
    );
    const usable = reaches(store, cell);
    const use = () => usable && store.edit((scene) => withOptions(scene, cell));
    const label = `${cellName(cell)}: ${score ? scoreText(store, score) : score === null ? "no model" : "not tried"}`;
    const merit = score ? (1 - (score.error - low) / (high - low || 1)) ** 3 : 0;
    return html`<td><button class=${cell === best ? "best" : ""} aria-label=${label} title=${label} aria-pressed=${applied}
      aria-disabled=${!usable} tabindex=${cell === entry ? 0 : -1} .style=${`--merit:${merit}`} @click=${use}>
      ${score ? html`${short(score.error)}<small>±${short(score.spread)}</small>` : score === null ? "–" : nothing}</button></td>`;
  }

  return [...new Set(columns.map(([{ degree }]) => degree))].map((degree) => {
    const own = columns.filter(([first]) => first.degree === degree);
    const entry = best && best.degree === degree ? best : own[0][0];
    const rows = own[0].map(
      (cell, row) =>
        html`<tr><th scope="row">${rounded(cell[level] ?? 0)}</th>${own.map((column) => button(column, row, entry))}</tr>`,
    );
    const title = degree === undefined ? "" : `Degree ${degree}`;
    return html`<div class="map-scroll"><table class="map" aria-label=${`Cross-validated error ${title}`.trim()}
      .style=${`--columns:${own.length}`} @keydown=${(event: KeyboardEvent) => moveFocus(event, own.length)}>
      ${title ? html`<caption>${title}</caption>` : nothing}
      <tr><th>${SYMBOLS[level]}${entry.gamma ? " ╲ γ" : ""}</th>
        ${own.map(([{ gamma }]) => html`<th scope="col">${gamma ? rounded(gamma, 2) : "error"}</th>`)}</tr>
      ${rows}
    </table></div>`;
  });
}

/** Whether the rules let a click set all of a cell's values. */
function reaches(store: Store, cell: Cell): boolean {
  const { rules, history, scene } = store;
  const forbidden = forbiddenChanges(rules.value, history.desk.value.start, withOptions(scene.value, cell));
  return !forbidden.some((key) => key in cell);
}
