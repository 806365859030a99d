import { SvmError } from "../../../../wasm/src/error.ts";
import { count } from "../../../../wasm/src/table/errors.ts";
import { current, type JobControl, type Session } from "../../engine/session.ts";
import { invalid } from "../../scene/invalid.ts";
import { LIMITS, type Scene } from "../../scene/scene.ts";
import { columnOf, type Table } from "../../scene/table.ts";
import { laterTableOf } from "./later-table.ts";
import { predictFile } from "./predict-file.ts";
import { amongSheets, faultOf, jsonOf, type Source, tableOf } from "./read.ts";
import { summarise } from "./summary.ts";

/** The page stands still while it unpacks a message, so a table goes to it this many cells at a time. */
const BATCH_CELLS = 100_000;

function checkSize({ points }: Table): void {
  if (points.length <= LIMITS.rows) return;
  const limit = `The table has ${count(points.length, "row")}, and the page takes ${count(LIMITS.rows, "row")}.`;
  throw new SvmError("too-large", `${limit} Save a part of it, and open that.`);
}

/** Reports a table's rows in batches, and returns the rest of what was read. */
async function read(source: Source, { report }: JobControl) {
  const value = await jsonOf(source.content);
  if (value) return { kind: "json", value } as const;
  const { table, reading } = await tableOf(source);
  amongSheets(reading.sheets, () => checkSize(table));
  const { columns, points } = table;
  const batch = Math.ceil(BATCH_CELLS / columns.length);
  for (let row = 0; row < points.length; row += batch) await report(points.slice(row, row + batch));
  return { kind: "table", columns, reading, summaries: summarise(table) } as const;
}

/** Reads a second file in the terms of the training table `known`. It must have the `needed` columns. */
async function readTestFile({
  source,
  known,
  needed,
}: {
  source: Source;
  known: Table;
  needed: readonly string[];
}) {
  const { table, reading } = await laterTableOf(source, known, known.columns);
  amongSheets(reading.sheets, () => {
    checkSize(table);
    const absent = needed.find((name) => columnOf(table, name) < 0);
    if (absent !== undefined)
      throw invalid(`The test file has no column “${absent}”, which the model needs.`);
  });
  return { table, reading };
}

export const TABLE_JOBS = {
  readTestFile: (_: Session, input: Parameters<typeof readTestFile>[0]) =>
    readTestFile(input).catch((error) => ({ fault: faultOf(error) })),
  readFile: (_: Session, source: Source, control: JobControl) => read(source, control).catch(faultOf),
  predictFile: (session: Session, { source, scene }: { source: Source; scene: Scene }) =>
    predictFile(scene, current(session).model, source).catch(faultOf),
};

declare module "../../engine/jobs.ts" {
  interface Jobs extends Readonly<typeof TABLE_JOBS> {}
}
