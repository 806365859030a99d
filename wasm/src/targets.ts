import { SvmError } from "./error.ts";
import { invalid, isList } from "./invalid.ts";
import type { Label } from "./types.ts";

/** y as the core takes it. */
export interface Encoded {
  values: Float64Array;
  /** Where the labels are text or booleans: the sorted labels, which `values` then indexes. */
  names?: Label[];
}

/** JavaScript's own order compares UTF-16 units, which puts emoji before some other characters. */
function byCodePoint(a: Label, b: Label): number {
  const [first, second] = [String(a), String(b)];
  for (let at = 0; at < first.length && at < second.length; at++) {
    const difference = (first.codePointAt(at) ?? 0) - (second.codePointAt(at) ?? 0);
    if (difference !== 0) return difference;
  }
  return first.length - second.length;
}

function wrongKind(y: ArrayLike<unknown>, row: number, rule: string): SvmError {
  return invalid(`The value in row ${row} of y (from 0)`, y[row], rule, [row]);
}

function readNumbers(y: ArrayLike<unknown>, rule: string): Float64Array {
  const values = new Float64Array(y.length);
  for (let row = 0; row < y.length; row++) {
    const value = y[row];
    if (typeof value !== "number") throw wrongKind(y, row, rule);
    values[row] = value;
  }
  return values;
}

function readNames(y: ArrayLike<unknown>, mostClasses: number): Encoded {
  const kind = typeof y[0];
  if (kind !== "string" && kind !== "boolean")
    throw wrongKind(y, 0, "a class: text, a whole number or a boolean");
  const met: Label[] = [];
  const values = new Float64Array(y.length);
  for (let row = 0; row < y.length; row++) {
    const label = y[row];
    let index = 0;
    while (index < met.length && met[index] !== label) index++;
    if (index === met.length) {
      if (typeof label !== kind) throw wrongKind(y, row, `a ${kind}, like the first class`);
      if (met.push(label as Label) > mostClasses) {
        throw new SvmError("too-large", `y has more classes than the limit of ${mostClasses}.`);
      }
    }
    values[row] = index;
  }
  const names = [...met].sort(byCodePoint);
  const places = met.map((label) => names.indexOf(label));
  for (let row = 0; row < values.length; row++) values[row] = places[values[row]];
  return { values, names };
}

export function readTargets(y: unknown, regression: boolean, mostClasses: number): Encoded {
  if (!isList(y)) throw invalid("y", y, "an array with one value a row, or null for one class");
  if (regression) return { values: readNumbers(y, "a number, in a regression") };
  if (y.length > 0 && typeof y[0] !== "number") return readNames(y, mostClasses);
  return { values: readNumbers(y, "a number, like the first class") };
}

/** Labels in the numbers of a model whose classes are `names`, or numbers. One that it lacks is −1. */
export function readLabels(y: unknown, names?: readonly Label[]): Float64Array {
  if (!isList(y)) throw invalid("y", y, "an array with one label a row");
  const kind = typeof (names?.[0] ?? 0);
  const rule = `a ${kind}, like the model's classes`;
  if (!names) return readNumbers(y, rule);
  return Float64Array.from(y, (label, row) => {
    if (typeof label !== kind) throw wrongKind(y, row, rule);
    return names.indexOf(label as Label);
  });
}

/** The labels that a model's `names` or numbers stand for. */
export function decode(values: Float64Array, names: readonly Label[] | undefined): Label[] {
  const labels = new Array<Label>(values.length);
  for (let row = 0; row < values.length; row++) labels[row] = names ? names[values[row]] : values[row];
  return labels;
}
