import type { Model } from "../../../../wasm/src/types.ts";
import { predictTable } from "../../scene/predictions.ts";
import type { Scene } from "../../scene/scene.ts";
import { withAddedColumns } from "./as-typed.ts";
import { laterTableOf } from "./later-table.ts";
import { amongSheets, type Source } from "./read.ts";
import { scoreOf } from "./score.ts";

const SHOWN = { rows: 20, columns: 50 };

/** "Predict a table", from the file that was opened to the file to save. */
export async function predictFile(scene: Scene, model: Model, source: Source) {
  const needed = [...scene.predictors, ...(scene.target === null ? [] : [scene.target])];
  const { table, reading, typed } = await laterTableOf(source, scene, needed);
  const { names, cells, gaps } = amongSheets(reading.sheets, () => predictTable(scene, model, table));
  const predicted = cells.map(([label]) => label);
  const points = table.points
    .slice(0, SHOWN.rows)
    .map((row, at) => [...cells[at], ...row.slice(0, SHOWN.columns)]);
  return {
    kind: "predictions",
    reading,
    gaps,
    predicted: predicted.filter((label) => label !== null).length,
    /** The first rows, with the added columns in front, where they can be seen. */
    head: { columns: [...names, ...table.columns.slice(0, SHOWN.columns)], points, added: names.length },
    score: scoreOf(scene, model.classes, table, predicted),
    file: withAddedColumns(typed(), { names, cells }),
  } as const;
}
