import { html } from "lit";
import { MAX_LINK_LENGTH } from "../scene/link.ts";
import { copyText, saveFile } from "../ui/deliver.ts";
import type { Bookmark } from "./opening.ts";

/** A link to a place in a lesson, to copy, and the same thing as a file. Neither holds the visitor's own drawing. */
export function handout(label: string, bookmark: Bookmark, name: string, content: () => unknown) {
  const keys = Object.entries(bookmark).flatMap(([key, value]) => (value ? [`${key}=${value}`] : []));
  const link = `${location.href.split("#")[0]}#${keys.join("&")}`;
  const copy = async ({ currentTarget }: Event) => {
    const root = (currentTarget as Element).closest(".handout") as Element;
    const box = root.querySelector("input") as HTMLInputElement;
    const status = root.querySelector("output") as HTMLOutputElement;
    box.hidden = link.length > MAX_LINK_LENGTH;
    box.value = link;
    status.value = box.hidden ? "This is too large for a link. Save the file instead." : await copyText(box);
  };
  const save = async () => saveFile(name, JSON.stringify(await content(), null, 2), "application/json");
  return html`<div class="handout">
    <button @click=${copy}>${label}</button><button @click=${save}>Save as a file</button>
    <input readonly hidden aria-label="Link to hand on" /><output class="help"></output>
  </div>`;
}
