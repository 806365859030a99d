// These avoid `toLocaleString`, whose first call loads the locale's data and would delay the first picture.
const grouped = (text: string) => text.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));

/** A number to a few significant digits, with a true minus sign. */
export function rounded(value: number, digits = 3): string {
  const size = Math.abs(value);
  const text =
    size !== 0 && (size < 1e-4 || size >= 1e7)
      ? value.toExponential(digits - 1).replace(/\.?0*e\+?/, "e")
      : grouped(String(Number(value.toPrecision(digits))));
  return text.replace("Infinity", "∞").replaceAll("-", "−");
}

export const count = (value: number) => grouped(String(value));
export const percent = (share: number) => `${Number((100 * share).toFixed(1))}%`;
export const plural = (value: number, noun: string) => (value === 1 ? noun : `${noun}s`);

/** A margin as the readout rounds it. A student who reads it off there must be marked right. */
export const shownMargin = (margin: number) => Number(margin.toPrecision(2));
