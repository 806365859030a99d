import { spellsMissing } from "../../../../wasm/src/table/cells.ts";
import type { ExpectedKinds } from "../../../../wasm/src/table/types.ts";
import type { Scene } from "../../scene/scene.ts";
import { isNumeric, levelsOf, type Table } from "../../scene/table.ts";
import { type Source, tableOf } from "./read.ts";

/** LIBSVM's format leaves out zeros, so a file may never mention the last predictors. */
function withZeros({ columns, points }: Table, expected: ExpectedKinds): Table {
  const present = new Set(columns);
  const absent = [...expected.keys()].filter((name) => /^x\d+$/.test(name) && !present.has(name));
  const zeros = absent.map(() => 0);
  return { columns: [...columns, ...absent], points: points.map((row) => [...row, ...zeros]) };
}

/**
 * Reads a table that is to meet a model. Each of the `needed` columns takes the kind that it has in `known`,
 * whatever it looks like here: codes such as 1.10 stay text, and a word among numbers stays in its own row.
 */
export async function laterTableOf(
  source: Source,
  known: Pick<Scene, "columns" | "points">,
  needed: readonly string[],
) {
  const wanted = new Set(needed);
  const expected = new Map<string, "number" | "text">();
  const literal: string[] = [];
  known.columns.forEach((name, at) => {
    if (!wanted.has(name)) return;
    const numeric = isNumeric(known, at);
    expected.set(name, numeric ? "number" : "text");
    if (!numeric && levelsOf(known, at).some((level) => spellsMissing(String(level)))) literal.push(name);
  });
  const read = await tableOf({ ...source, options: { ...source.options, literal } }, expected);
  return read.reading.dialect.format === "libsvm"
    ? { ...read, table: withZeros(read.table, expected) }
    : read;
}
