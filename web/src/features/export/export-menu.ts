import { computed, signal } from "@preact/signals-core";
import { html, nothing } from "lit";
import { when } from "../../state/derive.ts";
import { failureOf } from "../../state/failure.ts";
import { fileDialog, type Parts } from "../../ui/file-dialog.ts";
import { closeMenu, menu } from "../../ui/menu.ts";
import { downloadButton, textActions, textBox } from "../../ui/text-result.ts";
import { watch } from "../../ui/watch.ts";
import type { Feature, FeatureContext, Slots } from "../feature.ts";
import { type Exported, FORMATS, type Format } from "./formats.ts";

const LABEL = html`<svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
    <path d="M10 3v9.5M6.5 9.3L10 12.5l3.5-3.2M4 16.5h12" /></svg><span class="wide">Export</span>`;

interface Shown extends Exported {
  format: Format;
  canvas?: HTMLCanvasElement;
  failure?: string;
}

/** A canvas, since a host's policy may forbid images from blobs. It too can be saved from its context menu. */
async function canvasOf(image: Blob): Promise<HTMLCanvasElement> {
  const bitmap = await createImageBitmap(image);
  const canvas = Object.assign(document.createElement("canvas"), {
    width: bitmap.width,
    height: bitmap.height,
  });
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", "The exported plot");
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  bitmap.close();
  return canvas;
}

function resultOf({ format, text, image, canvas, failure, onSave }: Shown): Parts {
  const { name, type } = format;
  const status = html`<output class="help"></output>`;
  if (failure) return [html`<p class="caution" role="alert">${failure}</p>`, status];
  if (text !== undefined) {
    const file = { name, type, text, onSave };
    const source = html`<details><summary class="help">Show as text…</summary>${textBox(file)}</details>`;
    return [canvas ? [canvas, source] : textBox(file), textActions(file)];
  }
  if (!image) return [html`<progress aria-label="Exporting"></progress>`, status];
  return [canvas, [status, downloadButton(name, image, type, "right-click the picture to copy or save it")]];
}

function partsOf(shown: Shown): Parts {
  const [content, footer] = resultOf(shown);
  const body = html`<p class="help">${shown.format.about}</p>
    ${shown.caveats?.map((caveat) => html`<p class="caution">${caveat}</p>`)}${content}`;
  return [body, footer];
}

/** The Export menu, and a dialog that shows each export before it is copied or saved. */
function start({ store, plot }: FeatureContext): Slots {
  const shown = signal<Shown | undefined>(undefined);
  const trained = computed(() => Boolean(store.fit.value));

  const make = async (format: Format) => {
    const waiting = { format };
    shown.value = waiting;
    const isTraining = () => store.training.outcome.value?.problem !== store.problem.value;
    if (format.awaitsModel) await when(() => !isTraining() || shown.value !== waiting);
    const [engine, drawn] = [store.engine.value, plot.plot.value];
    if (!engine || !drawn || shown.value !== waiting) return;
    let result: Shown;
    try {
      const exported = await format.make(engine, store, drawn);
      result = { format, ...exported, canvas: exported.image && (await canvasOf(exported.image)) };
    } catch (error) {
      result = { format, failure: failureOf(error).message };
    }
    if (shown.value === waiting) shown.value = result;
  };

  const item = (format: Format, index: number) => {
    const choose = (event: Event) => {
      closeMenu(event);
      make(format);
    };
    return html`${format.group === FORMATS[index - 1]?.group ? nothing : html`<h2>${format.group}</h2>`}
      <button class="quiet" ?disabled=${format.needsModel && !trained.value} @click=${choose}>
        ${format.label} <span class="help">${format.hint}</span></button>`;
  };
  const items = () => [
    FORMATS.map(item),
    trained.value ? nothing : html`<p class="help">The others need a trained model.</p>`,
  ];
  const dialog = fileDialog(shown, ({ format }) => format.label, partsOf);
  return {
    actions: () =>
      store.shows("export") ? html`<div class="export">${menu(LABEL, watch(items))}${dialog}</div>` : nothing,
  };
}

export const exportMenu: Feature = { start };
