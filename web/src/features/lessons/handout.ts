import { html } from "lit";
import { MAX_LINK_LENGTH } from "../../scene/link.ts";
import type { Bookmark } from "../../scene/scene.ts";
import { copyText, saveFile } from "../../ui/deliver.ts";
import { playgroundAddress } from "../../ui/playground-address.ts";

const NO_ADDRESS =
  "This playground has no address on the web, so the link opens only when pasted into the Lessons menu.";

/** A link to a place in a lesson, to copy, and the same thing as a file. Neither holds the visitor's own drawing. */
export function handout(label: string, bookmark: Bookmark, name: string, content: () => unknown) {
  const copy = async ({ currentTarget }: Event) => {
    const root = (currentTarget as Element).closest(".handout") as Element;
    const box = root.querySelector("input") as HTMLInputElement;
    const status = root.querySelector("output") as HTMLOutputElement;
    const address = await playgroundAddress((root.getRootNode() as ShadowRoot).host as HTMLElement);
    const keys = Object.entries(bookmark).flatMap(([key, value]) => (value ? [`${key}=${value}`] : []));
    box.value = `${address ?? ""}#${keys.join("&")}`;
    box.hidden = box.value.length > MAX_LINK_LENGTH;
    status.value = box.hidden
      ? "This is too large for a link. Save the file instead."
      : `${await copyText(box)} ${address ? "" : NO_ADDRESS}`;
  };
  const save = async () => saveFile(name, JSON.stringify(await content(), null, 2), "application/json");
  return html`<div class="handout">
    <button @click=${copy}>${label}</button><button @click=${save}>Save as a file</button>
    <input readonly hidden aria-label="Link to hand on" /><output class="help"></output>
  </div>`;
}
