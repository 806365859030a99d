import { html } from "lit";
import { copyText, saveFile } from "./deliver.ts";

export interface TextFile {
  name: string;
  type: string;
  text: string;
  /** Called when it is downloaded. */
  onSave?(): void;
}

/** In characters. Laying out more than this in a text box would freeze the page. */
const MOST_SHOWN = 500_000;
const EXCERPT = 20_000;

const isLong = ({ text }: TextFile) => text.length > MOST_SHOWN;

export function textBox(file: TextFile) {
  const shown = isLong(file) ? `${file.text.slice(0, EXCERPT)}\n… The download has the rest.` : file.text;
  return html`<textarea readonly aria-label=${file.name} wrap="off" spellcheck="false"
    .value=${shown.replace(/^\ufeff/, "")}></textarea>`;
}

function partsOf({ target }: Event) {
  const dialog = (target as Element).closest("dialog") as Element;
  return {
    box: dialog.querySelector("textarea"),
    status: dialog.querySelector("output") as HTMLOutputElement,
  };
}

/** A sandbox drops a download without a word, so `otherwise` says what to do if none starts. */
export function downloadButton(
  name: string,
  content: BlobPart,
  type: string,
  otherwise: string,
  onSave?: () => void,
) {
  const save = (event: Event) => {
    saveFile(name, content, type);
    onSave?.();
    partsOf(event).status.value = `If no download starts, this page forbids them: ${otherwise}.`;
  };
  return html`<button class="primary" @click=${save}>Download</button>`;
}

/** A dialog's footer, for the file in its `textBox`. */
export function textActions(file: TextFile) {
  const copy = async (event: Event) => {
    const { box, status } = partsOf(event);
    box?.closest("details")?.toggleAttribute("open", true);
    if (box) status.value = await copyText(box);
  };
  const otherwise = isLong(file) ? "open the playground in its own tab" : "use Copy";
  return html`<output class="help"></output>
    <button ?disabled=${isLong(file)} @click=${copy}>Copy</button>
    ${downloadButton(file.name, file.text, file.type, otherwise, file.onSave)}`;
}
