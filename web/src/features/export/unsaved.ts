import { computed } from "@preact/signals-core";
import { html, nothing, unsafeCSS } from "lit";
import { workOf } from "../../scene/parts.ts";
import { same } from "../../scene/same.ts";
import { during } from "../../state/live.ts";
import { saveFile } from "../../ui/deliver.ts";
import { closeMenu, menu } from "../../ui/menu.ts";
import type { Feature } from "../feature.ts";
import { sceneFile } from "./scene-file.ts";
import styles from "./unsaved.css?inline";

const FATE = {
  kept: "It is in this tab alone, and not in the address. A reload keeps it; closing the tab loses it.",
  lost: "This page cannot store it, so reloading or closing the page loses it.",
};

/** Work that the address does not hold says so, offers its file, and asks before the tab closes. */
export const unsaved: Feature = {
  styles: unsafeCSS(styles),
  start(context) {
    const { store } = context;
    const atRisk = computed(() => {
      const [work, saved] = [store.ownWork.value, store.saved.value];
      return (
        (work.private || !store.inAddress.value) &&
        work.points.length > 0 &&
        !same(work, saved && workOf(saved))
      );
    });

    during(context, () => {
      if (!atRisk.value) return;
      const ask = (event: Event) => event.preventDefault();
      addEventListener("beforeunload", ask);
      return () => removeEventListener("beforeunload", ask);
    });

    const save = (event: Event) => {
      saveFile("scene.json", sceneFile(store.ownScene.value), "application/json");
      store.markSaved();
      closeMenu(event);
    };

    function chip() {
      if (!atRisk.value) return nothing;
      const kept = store.reloadable.value;
      const label = html`<i></i><span>Unsaved<span class="wide">${kept ? "" : ": a reload loses it"}</span></span>`;
      const content = html`<div class="stack">
        <p><b>Your table is not saved.</b> ${kept ? FATE.kept : FATE.lost}</p>
        <button class="primary" @click=${save}>Save the scene file</button>
        <p class="help">The file holds the table and the settings. Drop it on the page to carry on.</p>
      </div>`;
      return html`<div class="unsaved">${menu(label, content)}</div>`;
    }
    return { actions: chip };
  },
};
