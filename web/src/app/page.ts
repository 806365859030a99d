import { effect } from "@preact/signals-core";
import "./element.ts";
import { readLink, writeLink } from "../scene/link.ts";
import type { Playground } from "./playground.ts";

/** Safari throws if the address changes too often, so it waits for a pause. */
const PAUSE = 150;

const element = document.querySelector("svm-playground") as Playground;
const { store } = element;
const { own } = store.history;

/** The scene that the address stands for. A damaged link stays there to be mended, until the next edit. */
let addressed = own.value;

async function readAddress(): Promise<void> {
  await element.load(readLink(location.hash, own.peek()), "This link cannot be opened.");
  addressed = own.value;
}

async function writeAddress(): Promise<void> {
  const scene = own.value;
  if (scene === addressed) return;
  const link = await writeLink(scene).catch(() => undefined);
  if (scene !== own.value || store.loading.value) return;
  addressed = scene;
  window.onbeforeunload = link === undefined ? (event) => event.preventDefault() : null;
  history.replaceState(null, "", `#${link ?? ""}`);
}

readAddress();
addEventListener("hashchange", readAddress);
effect(() => {
  if (store.history.inGesture.value || !own.value) return;
  const timer = setTimeout(writeAddress, PAUSE);
  return () => clearTimeout(timer);
});
