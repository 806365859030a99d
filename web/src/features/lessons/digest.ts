const sorted = (_: string, value: unknown) =>
  value && typeof value === "object" && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** JSON that is the same for equal values, whatever the order of their keys. */
export const canonical = (value: unknown): string => JSON.stringify(value, sorted);

/** FNV-1a over UTF-16 code units, in 31 bits. Stored answers depend on it, so it must never change. */
export function digest(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 1;
}

/** A name or id without what two typings of it may differ in: capitals, spaces and the width of characters. */
export const identityOf = (student: string): string =>
  student
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{Cf}]/gu, "");
