import { computed } from "@preact/signals-core";
import { extent, max } from "d3-array";
import { html, nothing } from "lit";
import { css } from "../../../scene/palette.ts";
import { withOptions } from "../../../scene/scene.ts";
import { KERNELS } from "../../../scene/settings.ts";
import { TUNE_GRID } from "../../../scene/tune-grid.ts";
import type { Store } from "../../../state/store.ts";
import { percent, rounded } from "../../../ui/format.ts";
import { chart, drawAxes, drawDot, drawLine, evenTicks, GREEN, PURPLE, type Sheet } from "../parts/chart.ts";
import { ARROWS } from "../parts/handle.ts";
import { key, note, part } from "../parts/text.ts";
import type { Score } from "../parts/variant-jobs.ts";
import type { View } from "../view.ts";
import { gridScores } from "./scores.ts";

const { gamma: GAMMAS, ...LEVELS } = TUNE_GRID;
const SYMBOLS = { cost: "C", nu: "ν" };
const FOLDS = 10;

const errorText = (store: Store, error: number) =>
  store.task.value === "curve" ? rounded(error) : percent(error);

function drawCurves(store: Store, sheet: Sheet, cells: Score[]): undefined {
  const { pen, palette } = sheet;
  const top = max(cells.flatMap(({ error, training = 0 }) => [error, training])) || 1;
  const powers = [-2, -1, 0, 1, 2].map((power) => [power, String(10 ** power)] as const);
  const up = evenTicks([0, top]).map(([value]) => [value, errorText(store, value)] as const);
  const { x, y } = drawAxes(sheet, { x: [-2.1, 2.4], y: [0, top] }, ["γ", "error"], powers, up);
  const now = x(Math.log10(store.scene.value.options.gamma));
  drawLine(
    pen,
    [0, top].map((end) => [now, y(end)]),
    palette.muted,
    1,
    [2, 3],
  );
  for (const [key, hue, dash] of [
    ["training", GREEN, [5, 4]],
    ["error", PURPLE, []],
  ] as const) {
    const pixels = GAMMAS.map(
      (gamma, at) => [x(Math.log10(gamma)), y(cells[at]?.[key] ?? Number.NaN)] as const,
    );
    drawLine(pen, pixels, css(palette.classes[hue]), 2, [...dash]);
    for (const pixel of pixels) drawDot(pen, pixel, 3, css(palette.classes[hue]));
  }
}

/** The map is one stop for the Tab key, and the arrows move within it. */
function moveFocus(event: KeyboardEvent, columns: number): void {
  const arrow = ARROWS[event.key];
  if (!arrow) return;
  event.preventDefault();
  const buttons = [...(event.currentTarget as Element).querySelectorAll("button")];
  buttons[buttons.indexOf(event.target as HTMLButtonElement) + arrow[0] + columns * arrow[1]]?.focus();
}

export const tune: View = {
  title: "Tune",
  start(context) {
    const { store } = context;
    const options = computed(() => store.scene.value.options);
    const level = computed(() => (options.value.type === "nu-classification" ? "nu" : "cost"));
    const hasGamma = computed(() => KERNELS[options.value.kernel].uses.includes("gamma"));
    const folds = computed(() => Math.min(options.value.cross || FOLDS, store.data.value.rows.length));
    const possible = computed(() => store.task.value !== "outliers" && folds.value >= 2);
    const gammas = () => (hasGamma.value ? GAMMAS : [1]);
    const map = gridScores(context, () =>
      possible.value
        ? { folds: folds.value, grid: { gamma: gammas(), [level.value]: LEVELS[level.value] } }
        : undefined,
    );
    const curves = gridScores(context, () =>
      possible.value && hasGamma.value
        ? { folds: folds.value, grid: { gamma: GAMMAS }, withTraining: true }
        : undefined,
    );
    const lines = chart(context, "tall", "Training and cross-validated error against γ", (sheet) =>
      drawCurves(store, sheet, curves.scores.value.cells),
    );
    const settingAt = (index: number): Record<string, number> => ({
      [level.value]: LEVELS[level.value][Math.floor(index / gammas().length)],
      ...(hasGamma.value && { gamma: GAMMAS[index % GAMMAS.length] }),
    });
    const nameAt = (index: number) => {
      const setting = settingAt(index);
      return `${SYMBOLS[level.value]} = ${rounded(setting[level.value] as number)}${setting.gamma ? `, γ = ${setting.gamma}` : ""}`;
    };

    function table(cells: Score[], best: number) {
      const [low = 0, high = 0] = extent(cells, (cell) => cell?.error);
      const locked = store.isLocked(level.value) || (hasGamma.value && store.isLocked("gamma"));
      const cell = (index: number) => {
        const [error, setting] = [cells[index]?.error, settingAt(index)];
        const known = error >= 0;
        const short = store.task.value === "curve" ? rounded(error ?? 0, 2) : Math.round(100 * error);
        const applied = Object.entries(setting).every(
          ([key, value]) => options.value[key as "gamma"] === value,
        );
        const label = `${nameAt(index)}: ${known ? errorText(store, error) : error === undefined ? "not tried" : "no model"}`;
        const merit = known ? (1 - (error - low) / (high - low || 1)) ** 3 : 0;
        return html`<td><button class=${index === best ? "best" : ""} aria-label=${label} title=${label}
          aria-pressed=${applied} aria-disabled=${locked} tabindex=${index === Math.max(0, best) ? 0 : -1} .style=${`--merit:${merit}`}
          @click=${() => locked || store.edit((scene) => withOptions(scene, setting))}>${known ? short : error === undefined ? "" : "–"}</button></td>`;
      };
      const rows = LEVELS[level.value].map(
        (value, row) =>
          html`<tr><th scope="row">${rounded(value)}</th>${gammas().map((_, at) => cell(row * gammas().length + at))}</tr>`,
      );
      return html`<table class="map" aria-label="Cross-validated error" @keydown=${(event: KeyboardEvent) => moveFocus(event, gammas().length)}>
        <tr><th>${SYMBOLS[level.value]}${hasGamma.value ? " ╲ γ" : ""}</th>${gammas().map((gamma) => html`<th scope="col">${hasGamma.value ? gamma : "error"}</th>`)}</tr>
        ${rows}
      </table>`;
    }

    return () => {
      if (store.task.value === "outliers") {
        return html`<p class="vacant">With one class there are no labels to be wrong about: ν sets the share of outliers, so there is no error to tune.</p>`;
      }
      if (!possible.value) return html`<p class="vacant">Cross-validation needs some points first.</p>`;
      const { cells, state, failure } = map.scores.value;
      const states = [state, hasGamma.value && curves.scores.value.state];
      const [lowest] = extent(cells, (cell) => cell?.error);
      const best = cells.findIndex((cell) => cell?.error === lowest && lowest !== undefined);
      const both = (action: "cancel" | "retry") => () => [map, curves].map((each) => each[action]());
      const action = states.includes("running") ? "cancel" : states.includes("stopped") ? "retry" : undefined;
      const unit = store.task.value === "curve" ? "Mean squared error" : "Per cent wrong";
      return html`<div class="row status">
          <p>${best < 0 ? (failure ?? "No scores yet") : html`Best${state === "done" ? "" : " so far"}: <b>${errorText(store, cells[best].error)}</b> at ${nameAt(best)}`}</p>
          ${action ? html`<button @click=${both(action)}>${action === "cancel" ? "Cancel" : "Start again"}</button>` : nothing}
        </div>
        ${table(cells, best)}
        ${note(`${unit} on held-out points, averaged over ${folds.value} folds. Stronger colour is better. Click a cell to use it.${hasGamma.value ? "" : " This kernel has no γ."}`)}
        ${
          hasGamma.value
            ? part(
                `Along γ, at ${SYMBOLS[level.value]} = ${rounded(options.value[level.value])}`,
                lines,
                note(
                  curves.scores.value.failure ??
                    html`${key(GREEN, "Training (dashed)")} ${key(PURPLE, "Cross-validated")}<br />Where the two part, the model is learning the noise.`,
                ),
              )
            : nothing
        }`;
    };
  },
};
