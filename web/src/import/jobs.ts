import { SvmError } from "../../../wasm/src/error.ts";
import { count } from "../../../wasm/src/table/errors.ts";
import { current, type Session } from "../engine/session.ts";
import { toCsv } from "../export/csv.ts";
import { EXPORT_JOBS } from "../export/jobs.ts";
import { predictTable } from "../export/predictions.ts";
import { LIMITS, type Scene } from "../scene/scene.ts";
import type { Table } from "../scene/table.ts";
import { faultOf, jsonOf, type Source, tableOf } from "./read.ts";
import { scoreOf } from "./score.ts";
import { summarise } from "./summary.ts";

const SHOWN_ROWS = 20;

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

async function read(source: Source) {
  const value = await jsonOf(source.content);
  if (value) return { kind: "json", value } as const;
  const { table, reading } = await tableOf(source);
  checkSize(table);
  return { kind: "table", table, reading, summaries: summarise(table) } as const;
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

export const FILE_JOBS = {
  ...EXPORT_JOBS,
  readFile: (_: Session, source: Source) => read(source).catch(faultOf),
  predictFile: (session: Session, { source, scene }: { source: Source; scene: Scene }) =>
    predict(session, source, scene).catch(faultOf),
};
