/** A number to a few significant digits, with a true minus sign. */
export function rounded(value: number, digits = 3): string {
  if (value === Infinity) return "∞";
  const size = Math.abs(value);
  const notation = size !== 0 && (size < 1e-4 || size >= 1e7) ? "scientific" : "standard";
  return value
    .toLocaleString("en", { maximumSignificantDigits: digits, notation })
    .replaceAll("-", "−")
    .replace("E", "e");
}

export const count = (value: number) => value.toLocaleString("en");
export const percent = (share: number) => `${Number((100 * share).toFixed(1))}%`;
export const plural = (value: number, noun: string) => (value === 1 ? noun : `${noun}s`);
