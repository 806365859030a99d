import fc from "fast-check";

const pathsOf = (value, path = []) =>
  value && typeof value === "object"
    ? Object.entries(value).flatMap(([key, part]) => [[...path, key], ...pathsOf(part, [...path, key])])
    : [];

const awkward = fc.constantFrom(undefined, null, "", 0, -1, 1e308, [], [[]], {}, "__proto__", "constructor");

/** Copies of a valid JSON value with one part replaced, which get further into a reader than noise does. */
export const damaged = (valid) =>
  fc
    .tuple(fc.constantFrom(...pathsOf(valid)), fc.oneof(awkward, fc.jsonValue({ maxDepth: 2 })))
    .map(([path, part]) => {
      const copy = structuredClone(valid);
      path.slice(0, -1).reduce((value, key) => value[key], copy)[path.at(-1)] = part;
      return copy;
    });
