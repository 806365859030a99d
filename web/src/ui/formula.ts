import { guard } from "lit/directives/guard.js";
import temml from "temml";

/** A font's prime is already raised, so as a superscript it sits too high. Temml's cure is a web font that is not bundled. */
function lowerPrimes(root: Element): void {
  for (const prime of root.querySelectorAll("msup > .tml-prime:last-child")) {
    const superscript = prime.parentElement as Element;
    const row = document.createElementNS(superscript.namespaceURI, "mrow");
    row.append(...superscript.children);
    superscript.replaceWith(row);
  }
}

/** TeX as MathML, for a template. Temml builds nodes, with `trust` off, so no text is ever read as HTML. */
export function formula(tex: string, displayMode = false) {
  return guard([tex, displayMode], () => {
    const span = document.createElement("span");
    span.className = "formula";
    // `temml.render` would throw on a host page that has no doctype.
    span.append(temml.__renderToMathMLTree(tex, { displayMode, throwOnError: false, trust: false }).toNode());
    lowerPrimes(span);
    return span;
  });
}
