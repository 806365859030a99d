import { html, nothing } from "lit";
import { trainingData } from "../../scene/problem.ts";
import type { Scene, Task } from "../../scene/scene.ts";
import { failureOf } from "../../state/failure.ts";
import { checkbox, select } from "../../ui/fields.ts";
import { count } from "../../ui/format.ts";
import { columnRemarks } from "./column-defaults.ts";
import { canBeTarget, type Draft, withTarget, withTask } from "./draft.ts";
import { sceneOfDraft } from "./draft-scene.ts";
import { clipped, counted, type PreviewColumn, preview } from "./preview.ts";
import { subsetForm, toggled } from "./subset-form.ts";
import type { ColumnSummary } from "./summary.ts";

const PREVIEW_ROWS = 4;
const MOST_GROUPS = 4;

const TASKS: [Task, string][] = [
  ["classify", "Classify"],
  ["curve", "Regress"],
  ["outliers", "Find outliers"],
];

/** The scene that a draft makes and a sentence about it, or only the sentence where it makes none. */
export function verdictOn(draft: Draft): { scene?: Scene; text: string } {
  if (!draft.predictors.length) return { text: "Choose at least one predictor." };
  try {
    const scene = sceneOfDraft(draft);
    // Whole columns of numbers change none of these counts, and are most of the work in a wide table.
    const plain = new Set(
      draft.summaries.flatMap(({ name, numeric, missing }) => (numeric && !missing ? name : [])),
    );
    const predictors = scene.predictors.filter((name) => !plain.has(name));
    const { rows, heldOut, missing, features } = trainingData({ ...scene, predictors });
    const used = rows.length + heldOut.rows.length;
    const outside = scene.points.length - used - missing;
    const indicators = features.filter(({ level }) => level !== undefined).length;
    const text = [
      `${counted(used, "row")} to use.`,
      missing > 0 && `${count(missing)} left out for missing values.`,
      outside > 0 && `${count(outside)} outside the subset.`,
      indicators > 0 && `Text becomes ${counted(indicators, "indicator column")}.`,
    ];
    return { scene: used ? scene : undefined, text: text.filter(Boolean).join(" ") };
  } catch (error) {
    return { text: failureOf(error).message };
  }
}

export function draftPreview({ table, summaries, target, predictors }: Draft) {
  const column = ({ name, numeric, missing }: ColumnSummary, at: number): PreviewColumn => ({
    at,
    note: `${name === target ? "target, " : ""}${numeric ? "number" : "text"}${missing ? `, ${count(missing)} NA` : ""}`,
    look: name === target ? "target" : predictors.includes(name) ? undefined : "unused",
  });
  const { cost, unused } = columnRemarks(summaries, table.points.length, new Set([target, ...predictors]));
  return html`<p class="help">${counted(table.points.length, "row")}, ${counted(summaries.length, "column")}</p>
    ${preview(table, summaries.map(column), PREVIEW_ROWS)}
    ${cost ? html`<p class="caution">${cost}</p>` : nothing}
    ${unused ? html`<p class="help">${unused}</p>` : nothing}`;
}

function predictorChoice(draft: Draft, set: (draft: Draft) => void) {
  const names = draft.table.columns.filter((name) => name !== draft.target);
  const chosen = new Set(draft.predictors);
  const choose = (wanted: readonly string[]) =>
    set({ ...draft, predictors: names.filter((name) => wanted.includes(name)) });
  return html`<div role="group" aria-label="Predictors">
    <p class="row"><span class="name">Predictors</span>
      <span class="help">${count(chosen.size)} of ${count(names.length)}</span>
      <button class="link" @click=${() => choose(names)}>All</button>
      <button class="link" @click=${() => choose([])}>None</button></p>
    <div class="choices predictors">
      ${names.map((name) => checkbox(clipped(name), chosen.has(name), (on) => choose(toggled(draft.predictors, name, on))))}
    </div>
  </div>`;
}

function mergeOffer(draft: Draft, { name, similar }: ColumnSummary, set: (draft: Draft) => void) {
  const { target, predictors, subset, merged } = draft;
  const used = name === target || predictors.includes(name) || subset.some(({ column }) => column === name);
  if (!similar.length || !(used || merged.includes(name))) return nothing;
  const groups = similar
    .slice(0, MOST_GROUPS)
    .map((group) => group.map((label) => `“${clipped(label)}”`).join(", "));
  return html`<div class="caution">
    <p>Some labels differ only in case or spacing: ${groups.join("; ")}${similar.length > MOST_GROUPS ? "; …" : "."}</p>
    ${checkbox(`Merge them in ${clipped(name)}`, merged.includes(name), (on) =>
      set({ ...draft, merged: toggled(merged, name, on) }),
    )}
  </div>`;
}

/** The choices of task, target, predictors and rows. */
export function draftForm(draft: Draft, set: (draft: Draft) => void) {
  const { task, target, summaries } = draft;
  const targets = summaries
    .filter((column) => column.name === target || column.numeric || canBeTarget(column, "classify"))
    .map(({ name }) => [name, clipped(name)] as const);
  const tasks = TASKS.filter(
    ([each]) => each === "outliers" || each === task || summaries.some((column) => canBeTarget(column, each)),
  );
  return html`<div class="choices divided">
      ${select("Task", tasks, task, (next) => set(withTask(draft, next)))}
      ${target === null ? nothing : select("Target", targets, target, (next) => set(withTarget(draft, next)))}
    </div>
    ${predictorChoice(draft, set)}
    ${summaries.map((column) => mergeOffer(draft, column, set))}
    ${subsetForm(draft, (subset) => set({ ...draft, subset }))}`;
}
