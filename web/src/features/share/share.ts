import { computed, effect, signal } from "@preact/signals-core";
import { html, nothing, unsafeCSS } from "lit";
import type { Scene } from "../../scene/scene.ts";
import { failureOf } from "../../state/failure.ts";
import { copyText, saveFile } from "../../ui/deliver.ts";
import { icon } from "../../ui/icons.ts";
import { modal } from "../../ui/modal.ts";
import { playgroundAddress } from "../../ui/playground-address.ts";
import type { Feature } from "../feature.ts";
import { type Choices, choicesForm, HEIGHTS } from "./choices.ts";
import { preview } from "./preview.ts";
import styles from "./share.css?inline";
import { type Snippets, snippetsOf } from "./snippets.ts";
import { FILE_NAME, standalone } from "./standalone.ts";

type Format = keyof Snippets;

const FORMATS: Record<Format, string> = { link: "Link", iframe: "Iframe", element: "Element" };

function adviceOn(format: Format, { link, element }: Snippets): string {
  const instead = "Download it instead: the file holds this scene, and opens anywhere with no network.";
  if (!link && format === "iframe") return `Download this playground, and put ${FILE_NAME} beside your page.`;
  if (!element) return `This scene is too large for a link or an element. ${instead}`;
  if (format === "element")
    return "For pages that allow scripts. It needs svm-playground.js at the address shown.";
  if (!link)
    return `This playground has no address on the web, so a link would not work for others. ${instead}`;
  if (/^(localhost|127\.|\[::1])/.test(new URL(link).host))
    return `This address works on this computer only. ${instead}`;
  return format === "link"
    ? "The link holds the points and every setting. Nothing is uploaded."
    : "For Canvas, Moodle, slides, and any other page that takes HTML.";
}

/** The Share button, and the builder of links, embeds and offline copies that it opens. */
export const share: Feature = {
  styles: unsafeCSS(styles),
  start({ store, element, signal: connected }) {
    const open = signal(false);
    const source = signal<Scene | undefined>(undefined);
    const choices = signal<Choices>({});
    const height = signal(HEIGHTS.usual);
    const format = signal<Format>("link");
    const snippets = signal<Snippets | undefined>(undefined);
    const status = signal("");
    const scene = computed(() => ({ ...(source.value as Scene), ...choices.value }));
    let address: Promise<string | undefined> | undefined;

    const begin = () => {
      const { controls, locked, theme, present, view } = store.ownScene.value;
      source.value = store.ownScene.value;
      choices.value = { controls, locked, theme, present, view };
      address = playgroundAddress(element);
      snippets.value = undefined;
      open.value = true;
    };

    const stop = effect(() => {
      if (!open.value) return;
      const wanted = [scene.value, height.value] as const;
      let current = true;
      status.value = "";
      address
        ?.then((known) => snippetsOf(...wanted, known))
        .then((made) => {
          if (current) snippets.value = made;
        })
        .catch((error) => (status.value = failureOf(error).message));
      return () => (current = false);
    });
    connected.addEventListener("abort", () => stop());

    const copy = async ({ target }: Event) => {
      const box = (target as Element).closest("dialog")?.querySelector("textarea");
      status.value = await copyText(box as HTMLTextAreaElement);
    };
    const download = () => {
      saveFile(FILE_NAME, standalone(scene.value), "text/html");
      // A sandbox drops a download without a word.
      status.value =
        origin === "null" && parent !== window ? "If nothing was saved, this frame forbids downloads." : "";
    };

    const builder = () => {
      const made = snippets.value;
      const text = made?.[format.value];
      const name = FORMATS[format.value];
      return html`<div class="builder">
        <div class="result stack">
          <div class="segments" role="group" aria-label="Share as">
            ${Object.entries(FORMATS).map(
              ([key, label]) => html`<button aria-pressed=${format.value === key}
                @click=${() => (format.value = key as Format)}>${label}</button>`,
            )}
          </div>
          ${text ? html`<textarea readonly rows="3" aria-label=${name} .value=${text}></textarea>` : nothing}
          <p class=${text ? "help" : "instead"}>${made && adviceOn(format.value, made)}</p>
          <div class="row">
            ${text ? html`<button class="primary" @click=${copy}>Copy ${name.toLowerCase()}</button>` : nothing}
            <button class=${made && !text ? "primary" : ""} @click=${download}>Download this playground</button>
            <output class="help">${status.value}</output>
          </div>
        </div>
        ${choicesForm(choices, height)}${preview(scene.value, height.value)}
      </div>`;
    };

    return {
      actions: () =>
        store.shows("share")
          ? html`<button @click=${begin}>${icon("share")}<span class="wide">Share</span></button>
              ${modal(open, "Share", "share", builder)}`
          : nothing,
    };
  },
};
