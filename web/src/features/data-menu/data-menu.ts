import { signal } from "@preact/signals-core";
import { html, nothing, svg } from "lit";
import { guard } from "lit/directives/guard.js";
import { offered, settingSlider } from "../../panels/setting-controls.ts";
import { classVariable } from "../../plot/swatch.ts";
import { DATASETS, isUnedited } from "../../scene/datasets.ts";
import { regenerate, withDataset } from "../../scene/edits.ts";
import { frameOf, pixelX, pixelY } from "../../scene/frame.ts";
import { PRESETS } from "../../scene/presets.ts";
import { trainingData } from "../../scene/problem.ts";
import { resolveScene } from "../../scene/resolve.ts";
import { isDrawn } from "../../scene/scene.ts";
import { marksOf } from "../../state/plotted.ts";
import type { Store } from "../../state/store.ts";
import { icon } from "../../ui/icons.ts";
import { closeMenu, menu } from "../../ui/menu.ts";
import type { Feature } from "../feature.ts";

const blankScene = () => resolveScene({ points: [], options: { gamma: 1 } });

/** The data set on screen. Once its points are edited, they are the visitor's own. */
const chosenSet = ({ work }: Store) => (isUnedited(work.value) ? work.value.dataset : undefined);

function thumbnail(dataset: string) {
  const scene = resolveScene({ dataset });
  const { x, y, group } = marksOf(scene, trainingData(scene));
  const frame = frameOf(scene.viewport, 80, 60, isDrawn(scene));
  const dots: string[] = [];
  group.forEach((own, row) => {
    dots[own] =
      `${dots[own] ?? ""}M${pixelX(frame, x[row]).toFixed(1)} ${pixelY(frame, y[row]).toFixed(1)}h0`;
  });
  return html`<svg viewBox="0 0 80 60" aria-hidden="true">
    ${dots.map((path, own) => svg`<path d=${path} .style=${`stroke:${classVariable(own)}`} />`)}
  </svg>`;
}

function tiles(store: Store, sets: Record<string, { name: string }>) {
  const chosen = chosenSet(store);
  return Object.entries(sets).map(([dataset, { name }]) => {
    if (store.locked.value && !store.permits((scene) => withDataset(scene, dataset))) return nothing;
    const load = (event: Event) => {
      store.edit((scene) => withDataset(scene, dataset));
      store.selected.value = undefined;
      closeMenu(event);
    };
    return html`<button class="tile" aria-pressed=${chosen === dataset} @click=${load}>
      ${guard([dataset], () => thumbnail(dataset))}${name}
    </button>`;
  });
}

function gallery(store: Store, own: unknown) {
  const blank = (event: Event) => {
    store.edit(blankScene);
    closeMenu(event);
  };
  const redraw = () => store.edit((scene) => regenerate(scene, { seed: (scene.seed + 1) % 2 ** 31 }));
  return html`<div class="gallery stack">
      <h2>Your own data</h2>
      ${own}
      <h2>Patterns</h2>
      <div class="tiles">
        ${tiles(store, PRESETS)}
        <button class="tile" @click=${blank}><span class="blank">${icon("plus")}</span>Blank</button>
      </div>
      ${
        offered(store, "size")
          ? html`<div class="generator">${settingSlider(store, "size")}${settingSlider(store, "noise")}
              <button ?disabled=${store.isLocked("seed")} @click=${redraw}>New sample</button></div>`
          : nothing
      }
      <h2>Real data</h2>
      <div class="tiles">${tiles(store, DATASETS)}</div>
  </div>`;
}

export const dataMenu: Feature = {
  start({ store, slot }) {
    // The thumbnails wait until they are asked for, so that they do not delay the first picture.
    const opened = signal(false);
    const button = () => {
      if (!store.allows("data")) return nothing;
      const [dataset = "", { points }] = [chosenSet(store), store.work.value];
      const name = (PRESETS[dataset] ?? DATASETS[dataset])?.name ?? (points.length ? "Your own" : "Blank");
      const label = html`Data <span class="chosen">${name}</span>`;
      return menu(
        label,
        opened.value ? gallery(store, slot("own-data")) : nothing,
        () => (opened.value = true),
      );
    };
    return { menus: button };
  },
};
