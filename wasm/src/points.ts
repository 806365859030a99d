import type { Limits, Model, Rows } from "../generated/engine.js";
import { SvmError } from "./error.ts";
import { invalid, isList } from "./invalid.ts";

/** What tells the shape of a flat array. Without either, it is one column. */
export interface Shape {
  columns?: number;
  rows?: number;
}

function checkSize(rows: number, columns: number, limits: Limits): void {
  const sizes = { rows, columns, values: rows * columns };
  for (const what of ["rows", "columns", "values"] as const) {
    if (sizes[what] > limits[what]) {
      throw new SvmError("too-large", `x has ${sizes[what]} ${what}, and the limit is ${limits[what]}.`);
    }
  }
}

function notNumber(value: unknown, row: number, column: number): SvmError {
  return invalid(`In row ${row} of x (from 0), column ${column}`, value, "a number", [row]);
}

/** Copies numbers four at a time, which is twice as quick, up to any that is not one. Returns how many it copied. */
function copyFours(cells: ArrayLike<unknown>, to: Float64Array, start: number): number {
  let column = 0;
  for (const last = cells.length - 4; column <= last; column += 4) {
    const a = cells[column];
    const b = cells[column + 1];
    const c = cells[column + 2];
    const d = cells[column + 3];
    if (typeof a !== "number" || typeof b !== "number" || typeof c !== "number" || typeof d !== "number")
      break;
    const at = start + column;
    to[at] = a;
    to[at + 1] = b;
    to[at + 2] = c;
    to[at + 3] = d;
  }
  return column;
}

function readNested(x: ArrayLike<unknown>, columns: number, limits: Limits): Rows {
  checkSize(x.length, columns, limits);
  const values = new Float64Array(x.length * columns);
  for (let row = 0, at = 0; row < x.length; row++) {
    const cells = x[row];
    if (!isList(cells)) throw invalid(`The row ${row} of x (from 0)`, cells, "an array of numbers", [row]);
    if (cells.length !== columns) {
      throw invalid(`The length of row ${row} of x (from 0)`, cells.length, `${columns}, like the first`, [
        row,
      ]);
    }
    // A typed array holds one type, so its first value speaks for all.
    if (columns > 16 && ArrayBuffer.isView(cells) && typeof cells[0] === "number") {
      values.set(cells as ArrayLike<number>, at);
      at += columns;
      continue;
    }
    const copied = columns > 16 ? copyFours(cells, values, at) : 0;
    at += copied;
    for (let column = copied; column < columns; column++) {
      const value = cells[column];
      if (typeof value !== "number") throw notNumber(value, row, column);
      values[at++] = value;
    }
  }
  return { values, columns };
}

function readFlat(x: ArrayLike<unknown>, shape: Shape, limits: Limits): Rows {
  const columns = shape.columns ?? (shape.rows && x.length > 0 ? x.length / shape.rows : 1);
  if (!Number.isInteger(columns) || x.length % columns !== 0) {
    const rule = shape.columns ? `its ${shape.columns} columns` : `the ${shape.rows} rows that y has`;
    throw invalid("The length of the flat array x", x.length, `a multiple of ${rule}`);
  }
  checkSize(x.length / columns, columns, limits);
  // A typed array holds one type, so its first value speaks for all.
  const doubtful = Array.isArray(x) ? x.length : Math.min(1, x.length);
  for (let at = 0; at < doubtful; at++) {
    if (typeof x[at] !== "number") throw notNumber(x[at], Math.floor(at / columns), at % columns);
  }
  return { values: new Float64Array(x as ArrayLike<number>), columns };
}

/** A copy of the caller's points, row after row. The core checks that they are finite. */
export function readPoints(x: unknown, shape: Shape, limits: Limits): Rows {
  if (!isList(x)) throw invalid("x", x, "an array of rows");
  const first = x[0];
  if (!isList(first)) return readFlat(x, shape, limits);
  if (first.length === 0) throw invalid("The length of row 0 of x", 0, "at least 1 column", [0]);
  return readNested(x, first.length, limits);
}

function chosenRows({ values, columns }: Rows, rows: Int32Array): Rows {
  const chosen = new Float64Array(rows.length * columns);
  for (let k = 0, at = 0; k < rows.length; k++) {
    const start = rows[k] * columns;
    for (let column = 0; column < columns; column++) chosen[at++] = values[start + column];
  }
  return { values: chosen, columns };
}

/** A model that was trained on wide rows comes without its support vectors. They are copied from `x` when first read. */
export function withSupportVectors(model: Model, x: Rows): Model {
  if (model.supportVectors.values.length > 0) return model;
  let vectors: Rows | undefined;
  return Object.defineProperty(model, "supportVectors", {
    get: () => (vectors ??= chosenRows(x, model.support)),
  });
}
