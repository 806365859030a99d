import "../page.ts";
import type { Playground } from "../playground.ts";
import { reportHeight } from "./height.ts";
import { answerParent } from "./messages.ts";

const element = document.querySelector("svm-playground") as Playground;

element.setAttribute("share-url", location.href.split("#")[0]);
if (parent === window) element.store.guest.value = element.store.paused.value = false;
else {
  answerParent(element);
  reportHeight(element);
}
