import font from "@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2?inline";
import { bytesOf } from "../../../wasm/src/base64.ts";

/** The style sheet asks for this name, which no host's own text will. */
const FAMILY = "SVM Playground Maths";

/**
 * Many phones have no maths font, and without one a subscript sits on the baseline. A font face does nothing inside
 * a shadow root, so it goes to the document; as bytes, which no Content Security Policy forbids.
 */
export function addMathsFont(): void {
  document.fonts.add(new FontFace(FAMILY, bytesOf(font.slice(font.indexOf(",") + 1))));
}
