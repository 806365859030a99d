import { computed, type ReadonlySignal, signal } from "@preact/signals-core";
import { extent, max, tickStep } from "d3-array";
import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { Label } from "../../../wasm/src/types.ts";
import { hiddenPredictors, sliceRow } from "../scene/plane.ts";
import type { Scene } from "../scene/scene.ts";
import { columnOf, isNumeric, levelsOf } from "../scene/table.ts";
import { derive } from "../state/derive.ts";
import { during, live } from "../state/live.ts";
import type { Store } from "../state/store.ts";
import { select } from "../ui/fields.ts";
import { count, rounded } from "../ui/format.ts";
import { matching, searchBox } from "../ui/search.ts";
import { slider } from "../ui/slider.ts";

/** Up to this many predictors need no ranking or search, and a longer list grows by this many at a time. */
const FEW_PREDICTORS = 6;

/** How much each predictor matters to the latest model. It is worked out only while something reads it. */
function importanceOf(store: Store): ReadonlySignal<ReadonlyMap<string, number>> {
  let reading: AbortController;
  const values = signal<ReadonlyMap<string, number>>(new Map(), {
    watched() {
      reading = new AbortController();
      const scope = { store, signal: reading.signal };
      const resting = () => (store.fit.value && !store.history.inGesture.value ? store.fit.value : undefined);
      const fit = computed(resting);
      const answer = live(scope, "importance", () => fit.value && store.work.peek().columns);
      during(scope, () => {
        if (answer.value.value) values.value = answer.value.value;
      });
    },
    unwatched: () => reading.abort(),
  });
  return values;
}

/** A hidden predictor's levels or else its range, and where the slice cuts it by default. */
function spanOf(scene: Scene, name: string) {
  const column = columnOf(scene, name);
  const usual = sliceRow({ ...scene, predictors: [name], components: undefined, at: {} })[column] as Label;
  if (!isNumeric(scene, column)) return { usual, levels: levelsOf(scene, column) };
  const [low = 0, high = 1] = extent(scene.points, (row) => row[column] as number | null);
  const step = tickStep(low, high, 100) || 1;
  return {
    usual,
    spec: { label: name, help: "", min: Math.floor(low / step) * step, max: high + step, step },
  };
}

function cut(store: Store, name: string, { usual, levels = [], spec }: ReturnType<typeof spanOf>) {
  const { at } = store.scene.value;
  const locked = store.isLocked("at");
  const set = (value: Label) => store.look({ at: { ...store.scene.value.at, [name]: value } });
  const chosen = Object.hasOwn(at, name) ? at[name] : undefined;
  if (spec) return slider(store, spec, Number(chosen ?? (usual as number).toPrecision(4)), set, locked);
  const choices = levels.map((level) => [level, String(level)] as const);
  return select(name, choices, chosen ?? usual, set, locked);
}

/** A store's predictors, with those that matter most first, and the controls that move the slice along them. */
export class PredictorList {
  readonly #store: Store;
  readonly #search = signal("");
  readonly #length = signal(FEW_PREDICTORS);
  readonly #importance;
  /** The predictors that match the search, in order. */
  readonly found: ReadonlySignal<readonly string[]>;
  /** What takes a pass over the table is kept until the table changes, and not redone as a slider moves. */
  readonly #spans;

  constructor(store: Store) {
    this.#store = store;
    this.#importance = importanceOf(store);
    const predictors = computed(() => store.work.value.predictors);
    this.found = computed(() => {
      if (predictors.value.length <= FEW_PREDICTORS) return predictors.value;
      const weight = (name: string) => this.#importance.value.get(name) ?? 0;
      return matching(predictors.value, this.#search.value).sort((a, b) => weight(b) - weight(a));
    });
    this.#spans = derive(
      () => {
        const { points, columns, axes, components } = store.scene.value;
        return [points, columns, axes, components, this.found.value, this.#length.value];
      },
      () => {
        const scene = store.scene.value;
        const hidden = new Set(scene.axes.length ? hiddenPredictors(scene) : []);
        const names = this.found.value.slice(0, this.#length.value);
        return names.map((name) => ({ name, span: hidden.has(name) ? spanOf(scene, name) : undefined }));
      },
    );
  }

  render() {
    const store = this.#store;
    const rows = this.#spans.value;
    if (store.scene.value.predictors.length <= FEW_PREDICTORS)
      return rows.map(({ name, span }) => (span ? cut(store, name, span) : nothing));

    const importance = this.#importance.value;
    const largest = max(importance.values()) || 1;
    const item = ({ name, span }: (typeof rows)[0]) => {
      const value = importance.get(name);
      return html`<li>
        ${span ? cut(store, name, span) : html`<span class="name">${name}</span>`}
        <span class="matters" .style=${`--share:${(value ?? 0) / largest}`}>
          <i></i><small>${value === undefined ? "…" : `moves f by ${rounded(value, 2)}`}</small></span>
      </li>`;
    };
    const more = this.found.value.length - rows.length;
    const search = (text: string) => {
      this.#search.value = text;
      this.#length.value = FEW_PREDICTORS;
    };
    return html`<p class="help"><b>What matters most.</b> How far f moves when one predictor moves by its standard deviation.</p>
      ${searchBox("Find a predictor", this.#search.value, search)}
      <ol class="ranked" aria-label="Predictors, by how much they matter">${repeat(rows, ({ name }) => name, item)}</ol>
      ${rows.length ? nothing : html`<p class="help">No predictor has that in its name.</p>`}
      ${more ? html`<button @click=${() => (this.#length.value += 2 * FEW_PREDICTORS)}>Show more of the other ${count(more)}</button>` : nothing}`;
  }
}
