// The page and the element's script hold the same code, so that either can save both.
import "./element.ts";
import type { Playground } from "./playground.ts";
import { takeOverPage } from "./whole-page.ts";

const element = document.querySelector<Playground>("#svm-playground-page > svm-playground");
if (element) takeOverPage(element);
