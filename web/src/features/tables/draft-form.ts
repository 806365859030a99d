import type { Signal } from "@preact/signals-core";
import { html, nothing } from "lit";
import type { Task } from "../../scene/scene.ts";
import { checkbox, select } from "../../ui/fields.ts";
import { count } from "../../ui/format.ts";
import { matching, searchBox } from "../../ui/search.ts";
import { classesForm } from "./classes-form.ts";
import { columnRemarks } from "./column-defaults.ts";
import { canBeTarget, type Draft, withTarget, withTask } from "./draft.ts";
import { clipped, counted, type PreviewColumn, preview } from "./preview.ts";
import { subsetForm, toggled } from "./subset-form.ts";
import type { ColumnSummary } from "./summary.ts";

const PREVIEW_ROWS = 4;
const MOST_GROUPS = 4;
/** Of a wider table, this many columns are shown, and a search finds the other predictors. */
const MOST_COLUMNS = 60;
/** A drop-down list of more columns than this is slow to draw and hopeless to read. */
const MOST_LISTED = 300;

const TASKS: [Task, string][] = [
  ["classify", "Classify"],
  ["curve", "Regress"],
  ["outliers", "Find outliers"],
];

export function draftPreview({ table, summaries, target, predictors }: Draft) {
  const used = new Set([target, ...predictors]);
  const column = ({ name, numeric, missing }: ColumnSummary, at: number): PreviewColumn => ({
    at,
    note: `${name === target ? "target, " : ""}${numeric ? "number" : "text"}${missing ? `, ${count(missing)} NA` : ""}`,
    look: name === target ? "target" : used.has(name) ? undefined : "unused",
  });
  const { cost, unused } = columnRemarks(summaries, table.points.length, used);
  const shown = summaries.map(column).filter(({ at, look }) => at < MOST_COLUMNS || look === "target");
  const isCut = shown.length < summaries.length;
  return html`<p class="help">${counted(table.points.length, "row")}, ${counted(summaries.length, "column")}${isCut ? `, of which ${shown.length} are shown` : ""}</p>
    ${preview(table, shown, PREVIEW_ROWS)}
    ${cost ? html`<p class="caution">${cost}</p>` : nothing}
    ${unused ? html`<p class="help">${unused}</p>` : nothing}`;
}

function predictorChoice(draft: Draft, search: Signal<string>, set: (draft: Draft) => void) {
  const names = draft.table.columns.filter((name) => name !== draft.target);
  const isLong = names.length > MOST_COLUMNS;
  const found = isLong ? matching(names, search.value) : names;
  const chosen = new Set(draft.predictors);
  const choose = (some: readonly string[], on: boolean) => {
    const changed = new Set(some);
    set({ ...draft, predictors: names.filter((name) => (changed.has(name) ? on : chosen.has(name))) });
  };
  const scope = found.length < names.length ? " found" : "";
  const rest = found.length - MOST_COLUMNS;
  return html`<div role="group" aria-label="Predictors">
    <div class="row wrap"><span class="name">Predictors</span>
      <span class="help">${count(chosen.size)} of ${count(names.length)}</span>
      <button class="link" @click=${() => choose(found, true)}>All${scope}</button>
      <button class="link" @click=${() => choose(found, false)}>None${scope}</button>
      ${isLong ? searchBox("Find a column", search.value, (text) => (search.value = text)) : nothing}</div>
    <div class="choices predictors">
      ${found.slice(0, MOST_COLUMNS).map((name) => checkbox(clipped(name), chosen.has(name), (on) => choose([name], on)))}
      ${rest > 0 ? html`<span class="help">and ${count(rest)} more</span>` : nothing}
    </div>
  </div>`;
}

export function scalingChoice(draft: Draft, set: (draft: Draft) => void) {
  const effect = draft.scale
    ? "Each column of numbers gets mean 0 and standard deviation 1, so that its units do not matter. Turn this off to match a calculation by hand."
    : "The model sees the numbers as they are, so a column of large numbers counts for more.";
  return html`<div>${checkbox("Scale the columns, as R does", draft.scale, (scale) => set({ ...draft, scale }))}
    <p class="help">${effect}</p></div>`;
}

function mergeOffer(draft: Draft, { name, similar }: ColumnSummary, set: (draft: Draft) => void) {
  const { target, predictors, subset, merged } = draft;
  const used = name === target || predictors.includes(name) || subset.some(({ column }) => column === name);
  if (!(used || merged.includes(name))) return nothing;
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

/** The merges whose earlier spellings are gone. */
function lastingMerges({ base, initial }: Draft) {
  const lasting = base?.recode?.filter((step) => "merge" in step && !initial?.merged.includes(step.column));
  return lasting?.map(
    ({ column }) =>
      html`<p class="help">Similar labels in ${clipped(column)} are merged. To part them, open the file again.</p>`,
  );
}

/** What a list of a wide table's columns offers: the target, the text columns, and the first and last that the search finds. */
function listedColumns({ summaries, table, target }: Draft, search: string): ColumnSummary[] {
  if (summaries.length <= MOST_LISTED) return summaries;
  const found = matching(table.columns, search);
  const labels = summaries.filter(({ numeric }) => !numeric).map(({ name }) => name);
  const names = new Set([
    target,
    ...labels.slice(0, MOST_COLUMNS),
    ...found.slice(0, MOST_COLUMNS),
    ...found.slice(-MOST_COLUMNS),
  ]);
  return summaries.filter(({ name }) => names.has(name));
}

/** The choices of task, target, predictors and rows. */
export function draftForm(draft: Draft, search: Signal<string>, set: (draft: Draft) => void) {
  const { task, target, summaries } = draft;
  const listed = listedColumns(draft, search.value);
  const targets = listed
    .filter((column) => column.name === target || column.numeric || canBeTarget(column, "classify"))
    .map(({ name }) => [name, clipped(name)] as const);
  const tasks = TASKS.filter(
    ([each]) =>
      each === "outliers" ||
      each === task ||
      summaries.some((column) => column.numeric || canBeTarget(column, each)),
  );
  return html`<div class="choices divided">
      ${select("Task", tasks, task, (next) => set(withTask(draft, next)))}
      ${target === null ? nothing : select("Target", targets, target, (next) => set(withTarget(draft, next)))}
    </div>
    ${classesForm(draft, set)}
    ${predictorChoice(draft, search, set)}
    ${summaries.filter(({ similar }) => similar.length).map((column) => mergeOffer(draft, column, set))}
    ${lastingMerges(draft)}${subsetForm(draft, listed, (subset) => set({ ...draft, subset }))}`;
}
