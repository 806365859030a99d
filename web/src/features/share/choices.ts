import type { Signal } from "@preact/signals-core";
import { html } from "lit";
import type { Scene } from "../../scene/scene.ts";
import { type ControlKey, VIEW_NAMES } from "../../scene/settings.ts";
import { checkbox, select } from "../../ui/fields.ts";
import { numberBox } from "../../ui/slider.ts";

export type Choices = Pick<Scene, "controls" | "locked" | "theme" | "present" | "view">;
type Groups = Record<string, ControlKey[]>;

export const HEIGHTS = { least: 420, usual: 640, most: 2000 };

const PARAMETERS: ControlKey[] = ["gamma", "degree", "coef0", "cost", "nu", "epsilon"];
const RARE: ControlKey[] = ["type", "classWeights", "probability", "cross", "scale", "holdout"];

const CONTROLS: Groups = {
  "Drawing tools": ["points"],
  "Data menu": ["data", "size", "noise"],
  Kernel: ["kernel"],
  Parameters: PARAMETERS,
  "More options": RARE,
  Results: ["readout"],
  Legend: ["legend"],
  "Zoom and axes": ["viewport", "axes", "at"],
  Lessons: ["lessons"],
  Share: ["share"],
  Export: ["export"],
};
const VIEWS: Groups = Object.fromEntries(
  VIEW_NAMES.map((name) => [name[0].toUpperCase() + name.slice(1).replace("-", " "), [name]]),
);
const LOCKS: Groups = {
  "The data": ["data", "points", "size", "noise"],
  "The parameters": ["kernel", ...PARAMETERS, ...RARE],
};
const EVERYTHING: string[] = Object.values({ ...CONTROLS, ...VIEWS }).flat();

function ticks(title: string, groups: Groups, chosen: readonly string[], set: (keys: string[]) => void) {
  const without = (keys: string[]) => chosen.filter((key) => !keys.includes(key));
  return html`<fieldset><legend>${title}</legend>
    ${Object.entries(groups).map(([name, keys]) =>
      checkbox(
        name,
        keys.some((key) => chosen.includes(key)),
        (on) => set([...without(keys), ...(on ? keys : [])]),
      ),
    )}
  </fieldset>`;
}

/** The form in which an author chooses how an embed looks. */
export function choicesForm(choices: Signal<Choices>, height: Signal<number>) {
  const { controls = EVERYTHING, locked = [], theme, present, view } = choices.value;
  const change = (next: Choices) => (choices.value = { ...choices.value, ...next });
  const show = (keys: string[]) =>
    change({
      controls: EVERYTHING.every((key) => keys.includes(key)) ? undefined : keys,
      view: view && controls.includes(view) && !keys.includes(view) ? undefined : view,
    });
  const themes = [
    [undefined, "The visitor’s"],
    ["light", "Light"],
    ["dark", "Dark"],
  ] as const;
  const resize = (pixels: number) =>
    (height.value = Math.round(Math.min(HEIGHTS.most, Math.max(HEIGHTS.least, pixels))));
  return html`<div class="choices stack">
    ${ticks("Controls", CONTROLS, controls, show)}
    ${ticks("Views", VIEWS, controls, show)}
    ${ticks("Lock", LOCKS, locked, (keys) => change({ locked: keys.length ? keys : undefined }))}
    ${select("Theme", themes, theme, (next) => change({ theme: next }))}
    <span class="field"><span class="name">Height in pixels</span>${numberBox("Height in pixels", height.value, resize)}</span>
    ${checkbox("Large, for a projector", Boolean(present), (on) => change({ present: on || undefined }))}
  </div>`;
}
