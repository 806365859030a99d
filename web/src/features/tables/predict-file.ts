import type { Model } from "../../../../wasm/src/types.ts";
import { predictTable } from "../../scene/predictions.ts";
import { isGrouping, recoded } from "../../scene/recode.ts";
import type { Scene } from "../../scene/scene.ts";
import { withAddedColumns } from "./as-typed.ts";
import { laterTableOf } from "./later-table.ts";
import { amongSheets, type Source } from "./read.ts";
import { scoreOf } from "./score.ts";

const SHOWN = { rows: 20, columns: 50 };

/** "Predict a table", from the file that was opened to the file to save. */
export async function predictFile(scene: Scene, model: Model, source: Source) {
  const sources = scene.recode?.filter(isGrouping).map(({ from }) => from) ?? [];
  const needed = [...scene.predictors, ...(scene.target === null ? [] : [scene.target]), ...sources];
  const { table: given, reading, typed } = await laterTableOf(source, scene, needed);
  const table = recoded(given, scene.recode);
  const { names, cells, gaps } = amongSheets(reading.sheets, () => predictTable(scene, model, table));
  const predicted = cells.map(([label]) => label);
  const points = given.points
    .slice(0, SHOWN.rows)
    .map((row, at) => [...cells[at], ...row.slice(0, SHOWN.columns)]);
  return {
    kind: "predictions",
    reading,
    gaps,
    predicted: predicted.filter((label) => label !== null).length,
    /** The first rows, with the added columns in front, where they can be seen. */
    head: { columns: [...names, ...given.columns.slice(0, SHOWN.columns)], points, added: names.length },
    score: scoreOf(scene, model.classes, table, predicted),
    file: withAddedColumns(typed(), { names, cells }),
  } as const;
}
