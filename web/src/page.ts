import { effect } from "@preact/signals-core";
import "./element.ts";
import type { Playground } from "./playground.ts";
import { readLink, writeLink } from "./scene/link.ts";

/** Safari throws if the address changes too often, so it waits for a pause. */
const PAUSE = 150;

const element = document.querySelector("svm-playground") as Playground;
const { store } = element;

/** The scene that the address stands for. A damaged link stays there to be mended, until the next edit. */
let addressed = store.scene.value;

async function readAddress(): Promise<void> {
  await element.load(readLink(location.hash), "This link cannot be opened.");
  addressed = store.scene.value;
}

async function writeAddress(): Promise<void> {
  const scene = store.scene.value;
  if (scene === addressed) return;
  const link = await writeLink(scene).catch(() => undefined);
  if (scene !== store.scene.value || store.loading.value) return;
  addressed = scene;
  window.onbeforeunload = link === undefined ? (event) => event.preventDefault() : null;
  history.replaceState(null, "", `#${link ?? ""}`);
}

readAddress();
addEventListener("hashchange", readAddress);
effect(() => {
  if (store.history.inGesture.value || !store.scene.value) return;
  const timer = setTimeout(writeAddress, PAUSE);
  return () => clearTimeout(timer);
});
