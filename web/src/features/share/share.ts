import { computed, effect, signal } from "@preact/signals-core";
import { html, nothing, unsafeCSS } from "lit";
import { shows } from "../../scene/permission.ts";
import { same } from "../../scene/same.ts";
import type { Policy } from "../../scene/scene.ts";
import { failureOf } from "../../state/failure.ts";
import { copyText, saveFile } from "../../ui/deliver.ts";
import { segments } from "../../ui/fields.ts";
import { icon } from "../../ui/icons.ts";
import { modal } from "../../ui/modal.ts";
import { playgroundAddress } from "../../ui/playground-address.ts";
import type { Feature } from "../feature.ts";
import { type Choices, choicesForm, HEIGHTS } from "./choices.ts";
import { preview, WIDTHS } from "./preview.ts";
import styles from "./share.css?inline";
import { lessonScene, sceneOnScreen } from "./shared-scene.ts";
import { type Snippets, snippetsOf } from "./snippets.ts";
import { elementScript, FILE_NAME, standalone } from "./standalone.ts";

type Format = keyof Snippets;

const FORMATS: Record<Format, string> = { link: "Link", iframe: "Iframe", element: "Element" };

const SUBJECTS = [
  [true, "This lesson"],
  [false, "Only this picture"],
] as const;

function adviceOn(format: Format, { link, element }: Snippets, ofLesson: boolean): string {
  const instead = "Download it instead: the file holds this scene, and opens anywhere with no network.";
  if (!link && format === "iframe") return `Download this playground, and put ${FILE_NAME} beside your page.`;
  if (!element) return `This scene is too large for a link or an element. ${instead}`;
  if (format === "element")
    return "For pages that allow scripts. It needs svm-playground.js at the address shown.";
  if (!link)
    return `This playground has no address on the web, so a link would not work for others. ${instead}`;
  if (/^(localhost|127\.|\[::1])/.test(new URL(link).host))
    return `This address works on this computer only. ${instead}`;
  if (format === "link" && ofLesson)
    return "The link opens the lesson at this step. Your answers stay with you.";
  return format === "link"
    ? "The link holds the points and every setting. Nothing is uploaded."
    : "For Canvas, Moodle, slides, and any other page that takes HTML.";
}

/** The Share button, and the builder of links, embeds and offline copies that it opens. */
export const share: Feature = {
  styles: unsafeCSS(styles),
  start({ store, element, signal: connected }) {
    const open = signal(false);
    const choices = signal<Choices>({ height: HEIGHTS.usual });
    const format = signal<Format>("link");
    const width = signal(innerWidth < WIDTHS.column ? WIDTHS.phone : WIDTHS.column);
    const withLesson = signal(true);
    const snippets = signal<Snippets | undefined>(undefined);
    const status = signal("");
    const ofLesson = computed(() => withLesson.value && store.visit.value !== undefined);
    const scene = computed(() => (ofLesson.value ? lessonScene : sceneOnScreen)(store, choices.value));
    let address: Promise<string | undefined> | undefined;
    /** The choices start from the host's policy, and are kept for as long as that is. */
    let startedFrom: Policy | undefined;

    const begin = () => {
      const policy = store.hostPolicy.value;
      if (!same(policy, startedFrom)) choices.value = { ...policy, height: choices.value.height };
      startedFrom = policy;
      address = playgroundAddress(element);
      snippets.value = undefined;
      open.value = true;
    };

    const stop = effect(() => {
      if (!open.value) return;
      const wanted = [scene.value, choices.value.height] as const;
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
    const save = (name: string, text: string, type: string) => {
      saveFile(name, text, type);
      // A sandboxed frame may block a download, and no event says that it has.
      status.value =
        origin === "null" && parent !== window ? "If nothing was saved, this frame forbids downloads." : "";
    };
    const download = () => {
      save(FILE_NAME, standalone(scene.value), "text/html");
      if (!store.visit.value) store.markSaved();
    };

    const builder = () => {
      const made = snippets.value;
      const text = made?.[format.value];
      const name = FORMATS[format.value];
      return html`<div class="builder">
        <div class="result stack">
          <div class="row">
            ${segments("Share as", Object.entries(FORMATS) as [Format, string][], format.value, (next) => (format.value = next))}
            ${store.visit.value ? segments("What to share", SUBJECTS, withLesson.value, (next) => (withLesson.value = next)) : nothing}
          </div>
          ${text ? html`<textarea readonly rows="3" aria-label=${name} .value=${text}></textarea>` : nothing}
          <p class=${text ? "help" : "instead"}>${made && adviceOn(format.value, made, ofLesson.value)}</p>
          <div class="row">
            ${text ? html`<button class="primary" @click=${copy}>Copy ${name.toLowerCase()}</button>` : nothing}
            <button class=${made && !text ? "primary" : ""} @click=${download}>Download this playground</button>
            <output class="help">${status.value}</output>
          </div>
          <p class="help">To host it yourself, put these in one folder. They hold none of your work:
            <button class="link" @click=${() => save("index.html", standalone(), "text/html")}>index.html</button> and
            <button class="link" @click=${() => save("svm-playground.js", elementScript(), "text/javascript")}>svm-playground.js</button></p>
        </div>
        ${choicesForm(choices, ofLesson.value)}${preview(scene.value, width, choices.value.height)}
      </div>`;
    };

    return {
      actions: () =>
        shows(store.hostPolicy.value, "share")
          ? html`<button @click=${begin}>${icon("share")}<span class="wide">Share</span></button>
              ${modal(open, "Share", "share", builder)}`
          : nothing,
    };
  },
};
