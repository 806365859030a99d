import { type Signal, signal } from "@preact/signals-core";
import type { FeatureContext } from "../feature.ts";
import type { Importer } from "./importer.ts";

const isTyping = (event: Event) =>
  (event.composedPath()[0] as Element).matches?.("textarea, input:not([type=range], [type=checkbox])");

const isFolder = (transfer: DataTransfer | null) =>
  [...(transfer?.items ?? [])].find(({ kind }) => kind === "file")?.webkitGetAsEntry()?.isDirectory;

/** Whether the element fills its page. Otherwise it is a guest, and takes a paste only in focus. */
const isAlone = (element: HTMLElement) =>
  element.offsetWidth >= 0.95 * innerWidth &&
  element.offsetHeight >= 0.95 * Math.max(innerHeight, document.body.scrollHeight);

/** Hands dropped files and pasted tables to the importer. The signal is true while a file is held above. */
export function listenForFiles(context: FeatureContext, importer: Importer): Signal<boolean> {
  const { store, element } = context;
  const options = { signal: context.signal };
  const hovering = signal(false);
  const welcome = (event: Event) => !event.defaultPrevented && store.allows("data");

  const hover = (event: DragEvent) => {
    if (!welcome(event) || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    hovering.value = true;
  };
  const drop = (event: DragEvent) => {
    hovering.value = false;
    const file = event.dataTransfer?.files[0];
    if (!file || !welcome(event)) return;
    event.preventDefault();
    importer.open(file, isFolder(event.dataTransfer));
  };
  const paste = (event: ClipboardEvent) => {
    if (!welcome(event) || isTyping(event) || !(element.matches(":focus-within") || isAlone(element))) return;
    const text = event.clipboardData?.getData("text/plain") ?? "";
    // A spreadsheet offers a picture of the cells beside their text.
    const content = /[\n\r]|^\s*{/.test(text.trim()) ? text : event.clipboardData?.files[0];
    if (!content) return;
    event.preventDefault();
    importer.open(content, content !== text && isFolder(event.clipboardData));
  };
  element.addEventListener("dragover", hover, options);
  element.addEventListener("dragleave", () => (hovering.value = false), options);
  element.addEventListener("drop", drop, options);
  document.addEventListener("paste", paste, options);
  return hovering;
}
