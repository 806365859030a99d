import type { Signal } from "@preact/signals-core";
import { html, nothing } from "lit";
import { type ControlKey, controlOf, VIEW_NAMES } from "../../scene/controls.ts";
import type { Policy } from "../../scene/scene.ts";
import { checkbox, select } from "../../ui/fields.ts";
import { numberBox } from "../../ui/slider.ts";

export interface Choices extends Policy {
  /** In pixels. */
  height: number;
}

type Groups = Record<string, ControlKey[]>;

/** On a phone the playground needs the least of these, and the screen holds the most. */
export const HEIGHTS = { least: 560, usual: 640, most: 720, projected: 2000 };

const PARAMETERS: ControlKey[] = ["gamma", "degree", "coef0", "cost", "nu", "epsilon"];
const RARE: ControlKey[] = ["type", "classWeights", "weights", "probability", "cross", "scale", "holdout"];

/** A lesson's steps choose their own controls, and leave only these to the host. */
const AROUND_A_LESSON: Groups = { Lessons: ["lessons"], Share: ["share"] };
const CONTROLS: Groups = {
  "Drawing tools": ["points"],
  "Data menu": ["data", "size", "noise"],
  Kernel: ["kernel"],
  "Own kernel": ["formula"],
  Transform: ["transform"],
  Parameters: PARAMETERS,
  "More options": RARE,
  Results: ["readout", "equation"],
  Legend: ["legend"],
  "Zoom and axes": ["viewport", "axes", "at"],
  ...AROUND_A_LESSON,
  Export: ["export"],
};
const VIEWS: Groups = Object.fromEntries(
  VIEW_NAMES.map((name) => [name[0].toUpperCase() + name.slice(1).replace("-", " "), [controlOf(name)]]),
);
export const LOCKS: Groups = {
  "The data": ["data", "points", "size", "noise"],
  "The parameters": ["kernel", ...PARAMETERS, ...RARE],
  "The formulas": ["formula", "transform"],
};
export const EVERYTHING: string[] = [CONTROLS, VIEWS].flatMap((groups) => Object.values(groups).flat());

function ticks(groups: Groups, chosen: readonly string[], set: (keys: string[]) => void) {
  const without = (keys: string[]) => chosen.filter((key) => !keys.includes(key));
  return Object.entries(groups).map(([name, keys]) =>
    checkbox(
      name,
      keys.some((key) => chosen.includes(key)),
      (on) => set([...without(keys), ...(on ? keys : [])]),
    ),
  );
}

const group = (title: string, boxes: unknown) => html`<fieldset><legend>${title}</legend>${boxes}</fieldset>`;

/** The form in which an author chooses how an embed looks. */
export function choicesForm(choices: Signal<Choices>, ofLesson: boolean) {
  const { controls = EVERYTHING, locked = [], theme, present, pointTable, height } = choices.value;
  const change = (next: Partial<Choices>) => {
    const all = { ...choices.value, ...next };
    const most = all.present ? HEIGHTS.projected : HEIGHTS.most;
    choices.value = { ...all, height: Math.round(Math.min(most, Math.max(HEIGHTS.least, all.height))) };
  };
  const show = (keys: string[]) =>
    change({ controls: EVERYTHING.every((key) => keys.includes(key)) ? undefined : keys });
  const lock = (keys: string[]) => change({ locked: keys.length ? keys : undefined });
  const table = checkbox("Table of points", pointTable !== false, (on) =>
    change({ pointTable: on ? undefined : false }),
  );
  const themes = [
    [undefined, "The visitor’s"],
    ["light", "Light"],
    ["dark", "Dark"],
  ] as const;
  return html`<div class="choices stack">
    ${group("Controls", [ticks(ofLesson ? AROUND_A_LESSON : CONTROLS, controls, show), table])}
    ${ofLesson ? nothing : [group("Views", ticks(VIEWS, controls, show)), group("Lock", ticks(LOCKS, locked, lock))]}
    ${select("Theme", themes, theme, (next) => change({ theme: next }))}
    <span class="field">
      <span><b>Height in pixels</b><br /><span class="help">${HEIGHTS.least} to ${HEIGHTS.most} fits a phone</span></span>
      ${numberBox("Height in pixels", height, (pixels) => change({ height: pixels }))}
    </span>
    ${checkbox("Large, for a projector", Boolean(present), (on) => change({ present: on || undefined }))}
  </div>`;
}
