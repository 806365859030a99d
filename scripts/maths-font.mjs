// A Vite plugin that cuts the maths font down to the characters that formulas use.
import { readFileSync } from "node:fs";
import subsetFont from "subset-font";

/** Unicode ranges. MathML sets a single letter in the mathematical italic range. */
const RANGES = [
  [0x20, 0x7e],
  // Greek italics
  [0x1d6fb, 0x1d71b],
  // Latin italics
  [0x1d434, 0x1d467],
];
/** Any other sign comes from the system's fonts. Those that stretch are dear, since each has many sizes. */
const SIGNS =
  "ΓΔΘΛΞΠΣΦΨΩ𝖳ϑϕϵℎℓℒℝℕℋ¬¯°±·×÷ˆ˙˜\u0303\u0304\u0307‖…′″‾←→↦⇒⟹⟺∀∂∃∅∇∈∉∏∑−∓∗∘∙√∝∞∣∥∩∪∫∼≈≠≡≤≥≪≫⪰⊂⊆⊤⊥⋅⋆⋮⋯⟨⟩";

const span = ([first, last]) => Array.from({ length: last - first + 1 }, (_, at) => first + at);
const CHARACTERS = String.fromCodePoint(...RANGES.flatMap(span)) + SIGNS;

export const mathsFont = {
  name: "maths-font",
  enforce: "pre",
  async load(id) {
    if (!/stix-two-math.*\.woff2\?inline$/.test(id)) return null;
    const font = await subsetFont(readFileSync(id.replace("?inline", "")), CHARACTERS, {
      targetFormat: "woff2",
      noHinting: true,
      // The features that MathML turns on: small scripts, flat accents, and letters without dots.
      keepFeatures: ["ssty", "flac", "dtls"],
    });
    return `export default "data:font/woff2;base64,${font.toString("base64")}";`;
  },
};
