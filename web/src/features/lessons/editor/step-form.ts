import { html, nothing } from "lit";
import { type ControlKey, controlOf, VIEW_NAMES } from "../../../scene/controls.ts";
import { isUnedited } from "../../../scene/datasets.ts";
import { textsOf } from "../../../scene/formulas.ts";
import { bare } from "../../../scene/parts.ts";
import { type Scene, type SceneInput, toJSON } from "../../../scene/scene.ts";
import { SETTING_KEYS, type SettingKey, setting } from "../../../scene/settings.ts";
import type { Store } from "../../../state/store.ts";
import { checkbox } from "../../../ui/fields.ts";
import { paragraphs } from "../card-frame.ts";
import type { Values } from "../check.ts";
import { merged } from "../lesson.ts";
import type { StepSource } from "../lesson-schema.ts";
import { checkForm } from "./check-form.ts";
import { type Draft, newId } from "./draft.ts";
import { lineField, linesField, numberField, oneLine, proseField } from "./editor-fields.ts";
import { questionForm } from "./question-form.ts";

/** The names of the controls that have no slider to take one from. */
const NAMES: Partial<Record<ControlKey, string>> = {
  readout: "The results",
  points: "Drawing tools",
  kernel: "Kernel",
  formula: "Own kernel",
  transform: "Transform",
  equation: "The boundary’s equation",
  weights: "Row weights",
  type: "Task",
  scale: "Scaling",
  classWeights: "Class weights",
  cross: "Cross-validation",
  probability: "Probabilities",
  data: "Data menu",
};

const SLIDERS = SETTING_KEYS.filter((key) => setting(key).slider && key !== "size" && key !== "noise");
const CONTROLS = [...(Object.keys(NAMES) as ControlKey[]), ...SLIDERS, ...VIEW_NAMES.map(controlOf)];
const nameOf = (key: ControlKey) =>
  NAMES[key] ??
  (SLIDERS.includes(key as SettingKey)
    ? setting(key as SettingKey).slider?.label
    : `View: ${key.replace("-view", "")}`);

/** The playground as a step's scene. A preset's points are left to its seed. */
function captured(scene: Scene): SceneInput {
  return { ...toJSON(bare(scene)), points: isUnedited(scene) ? undefined : scene.points };
}

/** A new step offers the sliders and the formula boxes that are on screen, and the results. */
export function stepFrom(scene: Scene, number: number): StepSource {
  const sliders = SLIDERS.filter((key) => setting(key).option && setting(key).applies?.(scene));
  const boxes = (["formula", "transform"] as const).filter((key) => textsOf(scene.options, key).length);
  const controls = [...boxes, ...sliders, "readout"];
  return { id: newId(), title: `Step ${number}`, text: [], ask: "", scene: { ...captured(scene), controls } };
}

function controlsForm(draft: Draft, step: StepSource) {
  const given = merged(draft.source.value?.scene, step.scene);
  const [controls, locked] = [given.controls ?? CONTROLS, given.locked ?? []];
  const toggle = (key: ControlKey) => (on: boolean) => {
    const without = (keys: readonly string[]) => keys.filter((each) => each !== key);
    const rules = { controls: on ? [...without(controls), key] : without(controls), locked: without(locked) };
    draft.changeStep(({ scene }) => ({ scene: { ...scene, ...rules } }));
  };
  const offered = CONTROLS.filter((key) => controls.includes(key) && !locked.includes(key));
  return html`<details><summary><span class="name">Students can use</span>${offered.map(nameOf).join(", ") || "nothing"}</summary>
    <div class="controls">${CONTROLS.map((key) => checkbox(nameOf(key), offered.includes(key), toggle(key)))}</div>
  </details>`;
}

function startForm(draft: Draft, store: Store, step: StepSource) {
  const take = () => {
    const { controls, locked } = merged(draft.source.value?.scene, step.scene);
    const scene = { ...captured(store.scene.value), controls, locked };
    draft.changeStep(({ personal }) => ({ scene: personal ? { ...scene, viewport: undefined } : scene }));
  };
  // Each student's points need a frame of their own.
  const setPersonal = (on: boolean) =>
    draft.changeStep(({ scene }) => ({
      personal: on || undefined,
      scene: { ...scene, viewport: undefined },
    }));
  return html`<fieldset><legend class="name">Where it starts</legend>
    <div class="handout">
      <button ?disabled=${!draft.parsed.value.lesson} @click=${() => draft.showStart()}>Show the start</button>
      <button @click=${take}>Start as the playground is now</button>
    </div>
    ${checkbox("Each student gets their own points, from their id", Boolean(step.personal), setPersonal)}
  </fieldset>`;
}

/** All that can be said of one step. `values` are those of the playground as it is. */
export function stepForm(draft: Draft, store: Store, step: StepSource, values?: Values) {
  const set = (change: Partial<StepSource>) => draft.changeStep(() => change);
  const text = [step.text].flat();
  const setText = (typed: string) =>
    set({
      text: typed
        .split(/\n\s*\n/)
        .map(oneLine)
        .filter(Boolean),
    });
  const asks = step.check || step.question;
  return html`${lineField("Title", step.title, (title) => set({ title }))}
    ${linesField("Text", text.join("\n\n"), setText, 4)}
    <div class="proof" role="group" aria-label="Preview">
      ${text.length ? paragraphs(text) : html`<p class="help">The preview shows here. Write $\\gamma$ for a formula, and **this** for bold.</p>`}
    </div>
    ${proseField("What it asks", step.ask, (ask = "") => set({ ask }))}
    ${controlsForm(draft, step)}${startForm(draft, store, step)}
    ${checkForm(draft, step.check ?? {}, store.scene.value, values)}
    ${questionForm(draft, step, () => captured(store.scene.value))}
    ${asks ? numberField("Marks", step.marks, (marks) => set({ marks }), "1") : nothing}
    ${proseField("Hint", step.hint, (hint) => set({ hint }))}
    ${asks ? proseField("Explanation, once it is right", step.explanation, (explanation) => set({ explanation })) : nothing}`;
}
