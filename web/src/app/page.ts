// The playground as a whole page: the tab keeps the work, and the address shares it.

import { effect, untracked } from "@preact/signals-core";
import { invalid } from "../scene/invalid.ts";
import { readLink, writeLink, writeWithheldLink } from "../scene/link.ts";
import { parseScene } from "../scene/resolve.ts";
import { same } from "../scene/same.ts";
import type { Scene } from "../scene/scene.ts";
import { Keeper } from "../state/keeper.ts";
import type { Playground } from "./playground.ts";

/** In milliseconds. Safari throws if the address changes too often, so it waits for a pause. */
const PAUSE = 150;

const WITHHELD =
  "Its table stayed with its owner, in their own tab. Ask them to press Share for a link, or for the scene file.";

const placeOf = ({ lesson, step }: Scene) => ({ lesson, step });

const wasReloaded = () =>
  (performance.getEntriesByType("navigation") as PerformanceNavigationTiming[])[0]?.type === "reload";

export class Page {
  readonly #element: Playground;
  /** A frame is an embed, which keeps only lesson progress. */
  readonly #keeper = parent === window ? new Keeper() : undefined;
  /** The scene that a downloaded playground opens on. */
  readonly #builtIn = document.querySelector("script#scene")?.textContent;
  readonly #untouched: Scene;

  /** Names the work of this entry in the tab's history. The entries of a lesson's steps share one. */
  #id = "";
  /** The address as last read or written, and the scene that it stands for. */
  #hash = "";
  #addressed?: Scene;

  constructor(element: Playground) {
    this.#element = element;
    const { store } = element;
    this.#untouched = store.snapshot.value;
    this.#arrive();
    addEventListener("hashchange", () => this.#arrive());
    addEventListener("pagehide", () => this.#keep());

    effect(() => {
      store.reloadable.value = this.#keeper?.working.value ?? false;
    });
    effect(() => {
      void [store.work.value, store.ownWork.value];
      if (!store.history.inGesture.value && !store.loading.value) untracked(() => this.#keep());
    });
    effect(() => {
      if (store.history.inGesture.value || store.loading.value) return;
      const write = () => {
        this.#keep();
        this.#writeAddress();
      };
      void store.snapshot.value;
      const timer = setTimeout(write, this.#turnedPage(store.ownScene.value) ? 0 : PAUSE);
      return () => clearTimeout(timer);
    });
  }

  async #arrive(): Promise<void> {
    const { store, opener } = this.#element;
    this.#keep();
    const keys = new URLSearchParams(location.hash.slice(1));
    const left = this.#id;
    // WebKit forgets an entry's state if its address is written while it reloads.
    const reloaded = !left && wasReloaded() ? this.#keeper?.entries[0] : undefined;
    const id = history.state?.id ?? keys.get("kept") ?? reloaded ?? Math.random().toString(36).slice(2);
    [this.#id, this.#hash, this.#addressed] = [id, location.hash, undefined];
    if (history.state?.id !== id) history.replaceState({ id }, "");

    const kept = this.#keeper?.has(id);
    const read = async () => {
      // Back and Forward within a lesson turn its pages, and leave the work alone.
      if (id === left && opener.used) {
        const place = { lesson: keys.get("lesson") ?? undefined, step: Number(keys.get("step") ?? 1) };
        return { ...store.ownScene.value, ...place };
      }
      if (kept) return this.#keeper?.read(id);
      if (keys.has("kept")) throw invalid(WITHHELD);
      const builtIn = this.#builtIn ? parseScene(JSON.parse(this.#builtIn)) : undefined;
      const scene = await readLink(location.hash, opener.used ? store.ownScene.value : undefined, builtIn);
      if (scene.points === builtIn?.points) store.saved.value = scene;
      return scene;
    };
    await opener.open(read, "This link cannot be opened.");
    if (id !== this.#id) return;
    // A typed link stays as it is until the next edit, so that a damaged one can be mended.
    this.#addressed = store.ownScene.value;
    if ((kept || keys.has("answers")) && !store.alert.value) this.#writeAddress(true);
  }

  #keep(): void {
    const { snapshot, loading } = this.#element.store;
    if (!loading.value && snapshot.value !== this.#untouched) this.#keeper?.write(this.#id, snapshot.value);
  }

  /** Whether the lesson or its step is another than the address says. */
  #turnedPage(scene: Scene): boolean {
    return this.#addressed !== undefined && !same(placeOf(scene), placeOf(this.#addressed));
  }

  async #writeAddress(anyway = false): Promise<void> {
    const { store } = this.#element;
    await this.#keeper?.idle;
    const scene = store.ownScene.value;
    if (store.loading.value || store.history.inGesture.value) return;
    if (scene === this.#addressed && !anyway) return;
    const link = scene.private ? undefined : await writeLink(scene).catch(() => undefined);
    const hash = `#${link ?? writeWithheldLink(scene, this.#id)}`;
    // The visitor may have followed another link, whose event is still to come.
    if (location.hash !== this.#hash) return;
    store.inAddress.value = link !== undefined;
    history[this.#keeper && this.#turnedPage(scene) ? "pushState" : "replaceState"](
      { id: this.#id },
      "",
      hash,
    );
    [this.#hash, this.#addressed] = [location.hash, scene];
  }
}
