import { html, nothing } from "lit";
import type { Store } from "../../state/store.ts";
import { dismiss, fileDialog, type Parts } from "../../ui/file-dialog.ts";
import { count, percent } from "../../ui/format.ts";
import { textActions, textBox } from "../../ui/text-result.ts";
import type { Draft } from "./draft.ts";
import { draftForm, draftPreview, verdictOn } from "./draft-form.ts";
import type { Importer, Stage } from "./importer.ts";
import { clipped, counted, type PreviewColumn, preview, readingNotes } from "./preview.ts";

type StageOf<Kind> = Extract<Stage, { kind: Kind }>;

const cancel = html`<button @click=${dismiss}>Cancel</button>`;

/** No `accept` list: tables come with every ending, and a workbook is better explained than greyed out. */
export function fileButton(importer: Importer, label: string, chosen?: (event: Event) => void) {
  const pick = ({ currentTarget }: Event) =>
    ((currentTarget as Element).nextElementSibling as HTMLElement).click();
  const take = (event: Event) => {
    const input = event.target as HTMLInputElement;
    const file = input.files?.[0];
    input.value = "";
    chosen?.(event);
    if (file) importer.open(file);
  };
  return html`<button @click=${pick}>${label}</button><input type="file" hidden @change=${take} />`;
}

function asking(store: Store, importer: Importer, { purpose }: Stage): Parts {
  const { predictors } = store.scene.value;
  const paste = (event: ClipboardEvent) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if ((event.target as HTMLTextAreaElement).value || !/[\n\r]/.test(text.trim())) return;
    event.preventDefault();
    importer.open(text);
  };
  const read = ({ target }: Event) =>
    importer.open((target as Element).closest("dialog")?.querySelector("textarea")?.value ?? "");
  const wanted =
    purpose === "predict"
      ? `The table needs these columns, in any order: ${clipped(predictors.join(", "), 300)}.`
      : "Cells from a spreadsheet, CSV, a table that R printed, LIBSVM's format, or a saved scene.";
  return [
    html`<p class="help">${wanted} Nothing is uploaded.</p>
      <textarea autofocus aria-label="Table" placeholder="Paste or type here, or drop a file" wrap="off"
        spellcheck="false" @paste=${paste}></textarea>`,
    html`${fileButton(importer, "Open a file…")}<output></output><button class="primary" @click=${read}>Read</button>`,
  ];
}

function fault(importer: Importer, { message, choices, source }: StageOf<"fault">): Parts {
  const overruled = Object.keys(source?.options ?? {}).length > 0;
  const afresh = html`<button @click=${() => importer.reread()}>Read it afresh</button>`;
  return [
    html`<p class="caution" role="alert">${message.replace(/, with the \w+ option/, "")}</p>
      ${
        choices.length || overruled
          ? html`<div class="choices">
              ${choices.map(({ label, options }) => html`<button @click=${() => importer.reread(options)}>${label}</button>`)}
              ${overruled ? afresh : nothing}
            </div>`
          : nothing
      }`,
    html`<output class="help">Your scene is unchanged.</output>${fileButton(importer, "Open another…")}${cancel}`,
  ];
}

function drafting(store: Store, importer: Importer, stage: StageOf<"draft">): Parts {
  const { draft, reading } = stage;
  const { scene, text } = verdictOn(draft, store.scene.peek());
  const set = (next: Draft) => (importer.stage.value = { ...stage, draft: next });
  const use = (event: Event) => {
    store.edit((old) => scene ?? old);
    store.selected.value = store.alert.value = undefined;
    dismiss(event);
  };
  return [
    [draftPreview(draft), reading ? readingNotes(reading, importer) : nothing, draftForm(draft, set)],
    html`<output class=${scene ? "" : "refused"}>${text}</output>${cancel}
      <button class="primary" ?disabled=${!scene} @click=${use}>${draft.base ? "Apply" : "Use this table"}</button>`,
  ];
}

function predictions(importer: Importer, stage: StageOf<"predictions">): Parts {
  const { head, added, rows, missing, score, reading, csv } = stage;
  const columns = head.columns.map(
    (_, at): PreviewColumn => ({ at, look: at === added ? "target" : undefined }),
  );
  const short = head.points.map((row) =>
    row.map((cell, at) =>
      at >= added && typeof cell === "number" && cell % 1 ? Number(cell.toPrecision(5)) : cell,
    ),
  );
  const file = { name: "predictions.csv", type: "text/csv", text: csv };
  return [
    html`<p role="status"><b>${counted(rows - missing, "row")} predicted.</b>
        ${missing ? `${count(missing)} left out for missing values.` : nothing}
        ${score ? `${count(score.right)} of ${count(score.known)} right (${percent(score.right / score.known)}).` : nothing}</p>
      ${preview({ ...head, points: short }, [...columns.slice(added), ...columns.slice(0, added)], rows)}
      ${readingNotes(reading, importer)}
      <details><summary class="help">Show all as text…</summary>${textBox(file)}</details>`,
    textActions(file),
  ];
}

function partsOf(store: Store, importer: Importer, stage: Stage): Parts {
  if (stage.kind === "fault") return fault(importer, stage);
  if (stage.kind === "draft") return drafting(store, importer, stage);
  if (stage.kind === "predictions") return predictions(importer, stage);
  if (stage.kind === "asking") return asking(store, importer, stage);
  return [
    html`<progress aria-label="Reading"></progress>`,
    html`<output class="help">Reading…</output>${cancel}`,
  ];
}

function titleOf({ kind, purpose, source }: Stage): string {
  if (purpose === "predict") return "Predict another table";
  return clipped(source?.name ?? (kind === "draft" ? "Columns and rows" : "Your own table"), 60);
}

export function importDialog(store: Store, importer: Importer) {
  return fileDialog(importer.stage, titleOf, (stage) => partsOf(store, importer, stage));
}
