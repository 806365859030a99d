import { SvmError } from "../../../../wasm/src/error.ts";
import { count } from "../../../../wasm/src/table/errors.ts";
import { current, type JobControl, type Session } from "../../engine/session.ts";
import { toCsv } from "../../scene/csv.ts";
import { predictTable } from "../../scene/predictions.ts";
import { LIMITS, type Scene } from "../../scene/scene.ts";
import type { Table } from "../../scene/table.ts";
import { faultOf, jsonOf, type Source, tableOf } from "./read.ts";
import { scoreOf } from "./score.ts";
import { summarise } from "./summary.ts";

const SHOWN_ROWS = 20;
/** The page stands still while it unpacks a message, so a table goes to it this many cells at a time. */
const BATCH_CELLS = 100_000;

function checkSize({ columns, points }: Table): void {
  const sizes = [
    [points.length, LIMITS.rows, "row"],
    [columns.length, LIMITS.columns, "column"],
  ] as const;
  for (const [size, most, noun] of sizes) {
    if (size <= most) continue;
    const limit = `The table has ${count(size, noun)}, and the page takes ${count(most, noun)}.`;
    throw new SvmError("too-large", `${limit} Save a part of it, and open that.`);
  }
}

/** Reports a table's rows in batches, and returns the rest of what was read. */
async function read(source: Source, { report }: JobControl) {
  const value = await jsonOf(source.content);
  if (value) return { kind: "json", value } as const;
  const { table, reading } = await tableOf(source);
  checkSize(table);
  const { columns, points } = table;
  const batch = Math.ceil(BATCH_CELLS / columns.length);
  for (let row = 0; row < points.length; row += batch) await report(points.slice(row, row + batch));
  return { kind: "table", columns, reading, summaries: summarise(table) } as const;
}

async function predict(session: Session, source: Source, scene: Scene) {
  const { model } = current(session);
  const { table, reading } = await tableOf(source);
  const { table: result, predicted, missing } = predictTable(scene, model, table);
  return {
    kind: "predictions",
    reading,
    missing,
    rows: predicted.length,
    /** Where the added columns start. */
    added: table.columns.length,
    head: { columns: result.columns, points: result.points.slice(0, SHOWN_ROWS) },
    score: scoreOf(scene, table, predicted),
    csv: toCsv(result),
  } as const;
}

export const TABLE_JOBS = {
  readFile: (_: Session, source: Source, control: JobControl) => read(source, control).catch(faultOf),
  predictFile: (session: Session, { source, scene }: { source: Source; scene: Scene }) =>
    predict(session, source, scene).catch(faultOf),
};

declare module "../../engine/jobs.ts" {
  interface Jobs extends Readonly<typeof TABLE_JOBS> {}
}
