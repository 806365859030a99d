import { html } from "lit";
import { MAX_LINK_LENGTH } from "../../scene/link.ts";
import type { Bookmark } from "../../scene/scene.ts";
import { copyText, saveFile } from "../../ui/deliver.ts";
import { keyed } from "../../ui/keyed.ts";
import { playgroundAddress } from "../../ui/playground-address.ts";

const NO_ADDRESS =
  "This playground has no address on the web, so the link opens only when pasted into the Lessons menu.";
const MAY_BE_DROPPED = "If no download starts, this page forbids them: copy the link instead.";

export interface Parcel {
  /** Changes with the contents, so that a link to earlier ones does not stay on show. */
  key: unknown;
  labels: [copy: string, save: string];
  bookmark(): Bookmark;
  name: string;
  content(): unknown;
  disabled?: boolean;
  /** Called once the student has it. */
  taken?(): void;
}

/** A name that every file system takes, from words in any script. */
export const fileName = (...parts: string[]) =>
  `${parts
    .map((part) =>
      part
        .replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")
        .replace(/^-|-$/g, "")
        .slice(0, 40),
    )
    .filter(Boolean)
    .join("_")}`;

export const saveJson = (name: string, content: unknown) =>
  saveFile(`${name}.json`, JSON.stringify(content, null, 2), "application/json");

/** A link to a place in a lesson, to copy, and the same thing as a file. Neither holds the visitor's own drawing. */
export function passOn({ key, labels, bookmark, name, content, disabled, taken }: Parcel) {
  const partsOf = ({ currentTarget }: Event) => {
    const root = (currentTarget as Element).closest(".handout") as Element;
    const host = (root.getRootNode() as ShadowRoot).host as HTMLElement;
    return [root.querySelector("input"), root.querySelector("output"), host] as [
      HTMLInputElement,
      HTMLOutputElement,
      HTMLElement,
    ];
  };
  const copy = async (event: Event) => {
    const [box, status, host] = partsOf(event);
    const address = await playgroundAddress(host);
    const keys = Object.entries(bookmark()).flatMap(([key, value]) => (value ? [`${key}=${value}`] : []));
    box.value = `${address ?? ""}#${keys.join("&")}`;
    box.hidden = box.value.length > MAX_LINK_LENGTH;
    status.value = box.hidden
      ? "This is too large for a link. Save the file instead."
      : `${await copyText(box)} ${address ? "" : NO_ADDRESS}`;
    if (!box.hidden && status.value.startsWith("Copied")) taken?.();
  };
  const save = (event: Event) => {
    saveJson(name, content());
    if (parent !== window) partsOf(event)[1].value = MAY_BE_DROPPED;
    // A sandbox, which has no origin, drops a download without a word unless it allows them.
    if (parent === window || origin !== "null") taken?.();
  };
  const controls = html`<div class="handout">
    <button ?disabled=${disabled} @click=${copy}>${labels[0]}</button>
    <button ?disabled=${disabled} @click=${save}>${labels[1]}</button>
    <input readonly hidden aria-label="Link to hand on" @copy=${() => taken?.()} /><output class="help"></output>
  </div>`;
  return keyed(key, controls);
}
