import { closest } from "fastest-levenshtein";
import { type Facts, SvmError } from "./error.ts";
import type { Label } from "./types.ts";

/** A value as a message shows it. */
export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (typeof value === "function") return "a function";
  if (typeof value === "object" && value !== null) return isList(value) ? "an array" : "an object";
  return String(value);
}

/** A `name` of one word is an option's. */
export function invalid(
  name: string,
  value: unknown,
  rule: string,
  rows?: number[],
  more?: Partial<Facts>,
): SvmError {
  const facts = {
    ...(!name.includes(" ") && { option: name }),
    ...(["string", "number", "boolean"].includes(typeof value) && { value: value as Label }),
    rule,
    ...more,
  };
  return new SvmError("invalid-input", `${name} is ${show(value)}, but it must be ${rule}.`, rows, facts);
}

export const nearestTo = (name: string, known: readonly string[]): string =>
  closest(name.slice(0, 60), known);

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && Symbol.iterator in value === false;
}

export function number(name: string, value: unknown): number {
  if (typeof value !== "number") throw invalid(name, value, "a number");
  return value;
}

export function boolean(name: string, value: unknown): boolean {
  if (typeof value !== "boolean") throw invalid(name, value, "true or false");
  return value;
}

export function numbers(name: string, value: unknown): Float64Array {
  if (!isList(value)) throw invalid(name, value, "an array of numbers");
  return Float64Array.from(value, (item, k) => number(`${name}[${k}]`, item));
}

export function choice<Name extends string>(name: string, value: unknown, choices: readonly Name[]): Name {
  if (choices.includes(value as Name)) return value as Name;
  const more = typeof value === "string" ? { nearest: nearestTo(value, choices) } : {};
  throw invalid(name, value, `one of ${choices.map(show).join(", ")}`, [], more);
}

/** Refuses anything but an object whose keys are all `known`. */
export function checkKeys(name: string, value: unknown, known: readonly string[]): void {
  if (!isRecord(value)) throw invalid(name, value, "an object");
  for (const key of Object.keys(value)) {
    if (known.includes(key)) continue;
    const nearest = nearestTo(key, known);
    const message = `${show(key)} is not a name in ${name}. Did you mean ${show(nearest)}?`;
    throw new SvmError("invalid-input", message, [], { option: key, nearest });
  }
}
