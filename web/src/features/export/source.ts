import type { Label, Model } from "../../../../wasm/src/types.ts";

const WIDTH = 90;
const ESCAPES: Record<string, string> = { '"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t" };

/** A string that R and Python read alike. It is one line of visible characters, so it is safe in a comment too. */
export function string(label: Label): string {
  const text = String(label)
    // R's strings can hold neither a zero nor half of a surrogate pair.
    .replace(/[\0\p{Cs}]/gu, "\ufffd")
    .replace(/["\\\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}\ufeff\ufffd]/gu, (character) => {
      return ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
    });
  return `"${text}"`;
}

/** Fills lines with `items`, each line after `prefix`. */
function fill(items: readonly string[], prefix: string): string {
  const lines: string[] = [];
  for (const item of items) {
    const last = lines.length - 1;
    if (last >= 0 && lines[last].length + item.length < WIDTH) lines[last] += ` ${item}`;
    else lines.push(prefix + item);
  }
  return lines.join("\n");
}

export const comment = (text: string, indent = "") => fill(text.split(" "), `${indent}# `);

/** A bracketed list: on one line where it is short, else filled in between its brackets. */
export function list(
  open: string,
  items: readonly string[],
  close: string,
  indent = "",
  step = "  ",
): string {
  const line = items.length < 20 ? items.join(", ") : undefined;
  if (line !== undefined && line.length < WIDTH - 25) return open + line + close;
  const separated = items.map((item, at) => (at < items.length - 1 ? `${item},` : item));
  return `${open}\n${fill(separated, indent + step)}\n${indent}${close}`;
}

type Part = string | false | undefined | 0;

/** Joins the parts that are present. */
export const lines = (...parts: Part[]) => parts.filter(Boolean).join("\n");
export const paragraphs = (...parts: Part[]) => `${parts.filter(Boolean).join("\n\n")}\n`;

export function heading(tool: string, install: string, caveats: readonly string[]): string {
  return lines(
    `# A model from SVM Playground, trained again with ${tool}.`,
    `# To install: ${install}`,
    ...caveats.map((caveat) => `#\n${comment(`Note: ${caveat}`)}`),
  );
}

export function dataComment(isPartial: boolean): string | false {
  return (
    isPartial &&
    comment("Rows outside the subset, or with a missing value, are left out. The others keep their numbers.")
  );
}

export const FIXED_SCALING =
  "The playground's scaling. It is held as it was before any edits, and it only centres a constant column, so it need not be the mean and standard deviation of these rows.";

export function signComment({ classes }: Model): string {
  if (classes.length === 2) return `As in the playground, f is positive for ${string(classes[1])}.`;
  return "One f for each pair of classes. As in the playground, it is positive for the later of the two.";
}
