import shell from "../../../index.html?raw";
import { type Scene, toJSON } from "../../scene/scene.ts";

/** The build wraps all of the playground's code in a function of this name, so that it can write itself out. */
declare const svmPlaygroundCode: () => void;

export const FILE_NAME = "svm-playground.html";

/** In a script, either of these would change where the HTML parser thinks that it ends. */
const script = (code: string) =>
  `<script type="module">${code.replace(/<(?=\/script|!--)/gi, "\\x3C")}</script>`;

/** One HTML file that needs no network, and opens on `scene` unless its address holds other data. */
export function standalone(scene: Scene): string {
  const json = JSON.stringify(toJSON(scene)).replaceAll("<", "\\u003c");
  const data = `<script type="application/json" id="scene">${json}</script>`;
  return shell.replace(/<script.*script>/, () => `${data}${script(`(${svmPlaygroundCode})();`)}`);
}
