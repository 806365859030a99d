import { reportHeight } from "./height.ts";
import { answerParent } from "./messages.ts";
import { Page } from "./page.ts";
import type { Playground } from "./playground.ts";

/** Gives an element the whole window, its address and its messages. */
export function takeOverPage(element: Playground): void {
  // A Content Security Policy may forbid a <style>, but not this.
  document.body.style.margin = "0";
  element.style.cssText = "--svm-height: 100dvh; --svm-frame: none; --svm-radius: 0";
  // The element leaves the first heading to its host, which here is this page.
  const heading = Object.assign(document.createElement("h1"), { textContent: document.title });
  heading.style.cssText = "position: absolute; margin: 0; font-size: 1px; clip-path: inset(50%)";
  element.before(heading);
  element.setAttribute("share-url", location.href.split("#")[0]);
  new Page(element);
  if (parent === window) element.store.guest.value = element.store.paused.value = false;
  else {
    answerParent(element);
    reportHeight(element);
  }
}
