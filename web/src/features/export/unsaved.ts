import { computed } from "@preact/signals-core";
import { html, nothing, unsafeCSS } from "lit";
import { workOf } from "../../scene/parts.ts";
import { same } from "../../scene/same.ts";
import { during } from "../../state/live.ts";
import type { Risk } from "../../state/progress.ts";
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

    const anyRisk = computed(() => atRisk.value || store.progress.risks.value.length > 0);

    during(context, () => {
      if (!anyRisk.value) return;
      const ask = (event: Event) => event.preventDefault();
      addEventListener("beforeunload", ask);
      return () => removeEventListener("beforeunload", ask);
    });

    const save = (event: Event) => {
      saveFile("scene.json", sceneFile(store.ownScene.value), "application/json");
      store.markSaved();
      closeMenu(event);
    };

    const table = (
      kept: boolean,
    ) => html`<p><b>Your table is not saved.</b> ${kept ? FATE.kept : FATE.lost}</p>
      <button class="primary" @click=${save}>Save the scene file</button>
      <p class="help">The file holds the table and the settings. Drop it on the page to carry on.</p>`;

    const other = ({ text, label, act }: Risk) => {
      const follow = (event: Event) => {
        closeMenu(event);
        act();
      };
      return html`<p><b>${text}</b> ${store.progress.kept.value ? FATE.kept : FATE.lost}</p>
        <button class="primary" @click=${follow}>${label}</button>`;
    };

    function chip() {
      if (!anyRisk.value) return nothing;
      const kept = atRisk.value ? store.reloadable.value : store.progress.kept.value;
      const label = html`<i></i><span>Unsaved<span class="wide">${kept ? "" : ": a reload loses it"}</span></span>`;
      const content = html`<div class="stack">${atRisk.value ? table(kept) : nothing}${store.progress.risks.value.map(other)}</div>`;
      return html`<div class="unsaved">${menu(label, content)}</div>`;
    }
    return { actions: chip };
  },
};
