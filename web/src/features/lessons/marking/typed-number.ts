const PLAIN = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const THOUSANDS = { ",": /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/, ".": /^[-+]?[1-9]\d{0,2}(\.\d{3})+,\d+$/ };

function decimals(text: string): number[] {
  const spellings = [
    text.replace(",", "."),
    THOUSANDS[","].test(text) ? text.replaceAll(",", "") : "",
    THOUSANDS["."].test(text) ? text.replaceAll(".", "").replace(",", ".") : "",
  ];
  return spellings.filter((spelling) => PLAIN.test(spelling)).map(Number);
}

/**
 * The numbers that a student may have meant: none, one, or two for the likes of 1,250. It reads a decimal point or
 * comma, an exponent, a fraction, and the full-width characters of East Asian keyboards.
 */
export function readingsOf(typed: string): number[] {
  const text = typed
    // Only full-width characters are normalised, since Unicode's NFKC would also turn 10² into 102.
    .replace(/[\uff01-\uff5e]/g, (character) => character.normalize("NFKC"))
    .replace(/[−–]/g, "-")
    .replace(/(?<=\d)\s(?=\d{3}(?!\d))/g, "")
    .replace(/^\s*([-+])\s+/, "$1");
  const [above, below = [1], ...more] = text.split("/").map((part) => decimals(part.trim()));
  if (more.length) return [];
  return above.flatMap((top) => below.map((bottom) => top / bottom)).filter(Number.isFinite);
}
