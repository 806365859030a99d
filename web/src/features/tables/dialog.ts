import { html, nothing } from "lit";
import type { Store } from "../../state/store.ts";
import { fileButton } from "../../ui/file-button.ts";
import { dismiss, fileDialog, type Parts } from "../../ui/file-dialog.ts";
import type { Draft } from "./draft.ts";
import { draftForm, draftPreview, scalingChoice } from "./draft-form.ts";
import type { Importer, Stage } from "./importer.ts";
import { predictionParts } from "./predictions-view.ts";
import { clipped } from "./preview.ts";
import { faultNotes, readingNotes } from "./reading-view.ts";
import { testForm } from "./test-form.ts";
import { verdictOn } from "./verdict.ts";

type StageOf<Kind> = Extract<Stage, { kind: Kind }>;

const cancel = html`<button @click=${dismiss}>Cancel</button>`;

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
      : "Cells from a spreadsheet, an Excel workbook, CSV, a table that R printed, ARFF, LIBSVM's format, or a saved scene.";
  return [
    html`<p class="help">${wanted} Nothing is uploaded.</p>
      <textarea autofocus aria-label="Table" placeholder="Paste or type here, or drop a file" wrap="off"
        spellcheck="false" @paste=${paste}></textarea>`,
    html`${fileButton("Open a file…", ([file]) => importer.open(file))}<output></output><button class="primary" @click=${read}>Read</button>`,
  ];
}

function fault(importer: Importer, stage: StageOf<"fault">): Parts {
  return [
    faultNotes(stage, stage.source?.options ?? {}, importer.reread),
    html`<output class="help">Your scene is unchanged.</output>${fileButton("Open another…", ([file]) => importer.open(file))}${cancel}`,
  ];
}

function drafting(store: Store, importer: Importer, stage: StageOf<"draft">): Parts {
  const { draft, reading, opening } = stage;
  const { scene, text, used } = verdictOn(draft);
  const set = (next: Draft) => (importer.stage.value = { ...stage, draft: next, opening: false });
  return [
    [
      draftPreview(draft),
      reading ? readingNotes(reading, importer.reread) : nothing,
      draftForm(draft, importer.search, set),
      store.allows("holdout")
        ? testForm(draft.test, used, importer, (test) => set({ ...draft, test }))
        : nothing,
      store.allows("scale") ? scalingChoice(draft, set) : nothing,
    ],
    html`<output class=${scene ? "" : "refused"}>${opening ? "Looking for the best picture…" : text}</output>${cancel}
      <button class="primary" ?disabled=${!scene} @click=${() => importer.accept()}>${draft.base ? "Apply" : "Use this table"}</button>`,
  ];
}

function partsOf(store: Store, importer: Importer, stage: Stage): Parts {
  if (stage.kind === "fault") return fault(importer, stage);
  if (stage.kind === "draft") return drafting(store, importer, stage);
  if (stage.kind === "predictions") return predictionParts(stage, importer.reread);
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
