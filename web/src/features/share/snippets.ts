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

const quoted = (text: string) =>
  `"${text.replaceAll("&", "&amp;").replaceAll('"', "&quot;").replaceAll("<", "&lt;")}"`;

export async function snippetsOf(scene: Scene, height: number, address?: string): Promise<Snippets> {
  const fragment = await writeLink(scene).catch((error) => {
    if (error.code !== "too-large") throw error;
  });
  const link = address && fragment !== undefined ? `${address}#${fragment}` : undefined;
  const iframe = `<iframe src=${quoted(link ?? FILE_NAME)} title="SVM Playground" width="100%" height="${height}" style="border: 0" loading="lazy" allow="clipboard-write"></iframe>`;
  if (fragment === undefined) return { iframe };
  const script = address ? new URL("svm-playground.js", address).href : "svm-playground.js";
  const attributes = (await writeKeys(scene)).map(([key, text]) => ` ${attributeName(key)}=${quoted(text)}`);
  const element = `<script src=${quoted(script)}></script>\n<svm-playground${attributes.join("")} style="--svm-height: ${height}px"></svm-playground>`;
  return { link, iframe, element };
}
