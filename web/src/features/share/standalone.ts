import shell from "../../../index.html?raw";
import { type Scene, toJSON } from "../../scene/scene.ts";

/** The build wraps all of the playground's code in a function of this name, so that it can write itself out. */
declare const svmPlaygroundCode: () => void;

export const FILE_NAME = "svm-playground.html";

/** The element's script. It is safe inside a `<script>` too, which `</script` or `<!--` would derail. */
export const elementScript = () => `(${svmPlaygroundCode})();`.replace(/<(?=\/script|!--)/gi, "\\x3C");

/** One HTML file that needs no network. Given a scene, it opens on that unless its address holds other data. */
export function standalone(scene?: Scene): string {
  const json = scene && JSON.stringify(toJSON(scene)).replaceAll("<", "\\u003c");
  const data = json ? `<script type="application/json" id="scene">${json}</script>` : "";
  return shell.replace(/<script.*script>/, () => `${data}<script type="module">${elementScript()}</script>`);
}
