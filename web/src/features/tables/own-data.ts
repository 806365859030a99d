import { html, nothing } from "lit";
import { fileButton } from "../../ui/file-button.ts";
import { closeMenu } from "../../ui/menu.ts";
import { watch } from "../../ui/watch.ts";
import type { Feature, FeatureContext, Slots } from "../feature.ts";
import { listenForFiles } from "./arrivals.ts";
import { importDialog } from "./dialog.ts";
import { Importer } from "./importer.ts";

/** The Data menu's buttons for the user's own tables, and what they open above the page. */
function start(context: FeatureContext): Slots {
  const { store } = context;
  const importer = new Importer(context);
  const hovering = listenForFiles(context, importer);
  const dialog = importDialog(store, importer);
  const button = (label: string, action: () => void, enabled = true) => {
    const click = (event: Event) => {
      closeMenu(event);
      action();
    };
    return html`<button ?disabled=${!enabled} @click=${click}>${label}</button>`;
  };
  const revisable = () =>
    store.scene.value.points.length > 0 &&
    !(["type", "target", "predictors", "subset"] as const).some((key) => store.isLocked(key));
  return {
    "own-data": () => html`<div class="choices own">
      ${fileButton("Open a file…", ([file], event) => {
        closeMenu(event);
        importer.open(file);
      })}
      ${button("Paste a table…", () => importer.ask("train"))}
      ${button("Columns and rows…", () => importer.revise(), revisable())}
      ${button("Predict a table…", () => importer.ask("predict"), Boolean(store.fit.value))}
    </div>`,
    menus: () => [
      dialog,
      watch(() =>
        hovering.value ? html`<p class="dropping">Drop a table, a scene or a lesson to open it</p>` : nothing,
      ),
    ],
  };
}

export const ownData: Feature = { start };
