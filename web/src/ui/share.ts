import { html, nothing } from "lit";
import { writeLink } from "../scene/link.ts";
import type { Store } from "../state/store.ts";
import { failureOf } from "../state/training.ts";
import type { Feature } from "./feature.ts";
import { icon } from "./icons.ts";

/** The Share button, and its dialog with a link to the scene. */
function shareButton(store: Store) {
  if (!store.shows("share")) return nothing;
  const parts = (event: Event) => {
    const root = (event.currentTarget as Element).closest(".share") as Element;
    const find = <Tag extends "dialog" | "input" | "output">(tag: Tag) =>
      root.querySelector(tag) as HTMLElementTagNameMap[Tag];
    return { dialog: find("dialog"), box: find("input"), status: find("output") };
  };
  const open = async (event: Event) => {
    const { dialog, box, status } = parts(event);
    try {
      box.value = `${location.href.split("#")[0]}#${await writeLink(store.scene.value)}`;
      status.value = "";
      dialog.showModal();
      box.select();
    } catch (error) {
      store.alert.value = failureOf(error).message;
    }
  };
  const copy = async (event: Event) => {
    const { box, status } = parts(event);
    box.select();
    try {
      await navigator.clipboard.writeText(box.value);
      status.value = "Copied.";
    } catch {
      status.value = "This page may not use the clipboard. The link is selected for you to copy.";
    }
  };
  return html`<div class="share">
    <button @click=${open}>${icon("share")}<span class="wide">Share</span></button>
    <dialog aria-label="Share">
      <div class="stack">
        <h2>Share this scene</h2>
        <p class="help">The link holds the points and every setting. Nothing is uploaded.</p>
        <input readonly aria-label="Link" />
        <div class="row">
          <output class="help"></output>
          <button @click=${(event: Event) => parts(event).dialog.close()}>Close</button>
          <button class="primary" @click=${copy}>Copy link</button>
        </div>
      </div>
    </dialog>
  </div>`;
}

export const share: Feature = { start: ({ store }) => ({ actions: () => shareButton(store) }) };
