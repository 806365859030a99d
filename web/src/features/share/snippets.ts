import { attributeName } from "../../scene/attributes.ts";
import { writeKeys, writeLink } from "../../scene/link.ts";
import type { Scene } from "../../scene/scene.ts";
import { FILE_NAME } from "./standalone.ts";

/** What there is to copy. A scene that is too large has only a frame, which shows the downloaded file. */
export interface Snippets {
  link?: string;
  iframe: string;
  element?: string;
}

/** In ASCII, so that it reads the same in a page of any charset. */
const quoted = (text: string) => {
  const marked = text.replaceAll("&", "&amp;").replaceAll('"', "&quot;").replaceAll("<", "&lt;");
  return `"${marked.replace(/[^ -~]/gu, (character) => `&#${character.codePointAt(0)};`)}"`;
};

export async function snippetsOf(scene: Scene, height: number, address?: string): Promise<Snippets> {
  const fragment = await writeLink(scene).catch((error) => {
    if (error.code !== "too-large") throw error;
  });
  const link = address && fragment !== undefined ? `${address}#${fragment}` : undefined;
  // Without `data-external`, R Markdown and Quarto copy the page into the frame, and drop the scene from its address.
  const iframe = `<iframe src=${quoted(link ?? FILE_NAME)} title="SVM Playground" width="100%" height="${height}" style="border: 0" loading="lazy" allow="clipboard-write" data-external="1"></iframe>`;
  if (fragment === undefined) return { iframe };
  const script = address ? new URL("svm-playground.js", address).href : "svm-playground.js";
  const keys = [...(await writeKeys(scene)), ...(address ? [["share-url", address]] : [])];
  const attributes = keys.map(([key, text]) => ` ${attributeName(key)}=${quoted(text)}`);
  const element = `<script src=${quoted(script)}></script>\n<svm-playground${attributes.join("")} style="--svm-height: ${height}px"></svm-playground>`;
  return { link, iframe, element };
}
