/** The samples whose left side some ring has passed. It is kept, since collecting large arrays makes a drag stutter. */
let passed = new Uint8Array();

/** The samples that reach `level`, with no such sample on their left. */
function entries(values: Float32Array, width: number, level: number): number[] {
  const found = [];
  for (let at = 0; at < values.length; ) {
    for (const end = at + width; at < end; ) {
      while (at < end && !(values[at] >= level)) at++;
      if (at < end) found.push(at);
      while (at < end && values[at] >= level) at++;
    }
  }
  return found;
}

/**
 * The closed lines round the samples that reach `level`, as column and row by turns, where sample (0, 0) is at
 * (0.5, 0.5). This is marching squares, but it walks each ring and only compares the samples between rings,
 * which makes it quick enough for every frame of a drag.
 */
export function ringsOf(values: Float32Array, width: number, height: number, level: number): Float64Array[] {
  const valueAt = (column: number, row: number) =>
    column < 0 || row < 0 || column >= width || row >= height ? Number.NaN : values[row * width + column];
  if (passed.length < width * height) passed = new Uint8Array(width * height);
  else passed.fill(0, 0, width * height);

  /** Walks from the left side of a sample, with (`right`, `down`) always pointing out of the ring. */
  function walk(firstColumn: number, firstRow: number): Float64Array {
    const ring: number[] = [];
    let column = firstColumn;
    let row = firstRow;
    let right = -1;
    let down = 0;
    do {
      if (right < 0) passed[row * width + column] = 1;
      const inside = valueAt(column, row);
      const share = (inside - level) / (inside - valueAt(column + right, row + down));
      const reach = Number.isNaN(share) ? 0.5 : share;
      ring.push(column + 0.5 + reach * right, row + 0.5 + reach * down);

      // Assigning these in pairs would make an array at every step.
      const across = 0 - down;
      const along = right;
      if (!(valueAt(column + across, row + along) >= level)) {
        right = across;
        down = along;
        continue;
      }
      column += across;
      row += along;
      if (valueAt(column + right, row + down) >= level) {
        column += right;
        row += down;
        right = 0 - across;
        down = 0 - along;
      }
    } while (column !== firstColumn || row !== firstRow || right >= 0);
    ring.push(ring[0], ring[1]);
    return new Float64Array(ring);
  }

  const rings = [];
  for (const at of entries(values.subarray(0, width * height), width, level)) {
    if (!passed[at]) rings.push(walk(at % width, Math.floor(at / width)));
  }
  return rings;
}
