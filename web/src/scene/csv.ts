import Papa from "papaparse";
import { guard } from "../../../wasm/src/table/guard.ts";
import { distinctNames } from "../../../wasm/src/table/names.ts";
import type { Model } from "../../../wasm/src/types.ts";
import { machineNames, predictTable } from "./predictions.ts";
import { trainingData } from "./problem.ts";
import type { Cell, Scene } from "./scene.ts";
import type { Table } from "./table.ts";

/** This is what makes Excel read a file as UTF-8. */
export const BYTE_ORDER_MARK = "\ufeff";

/** All text is in quotes and a missing value is empty, which tells it from a label spelled NA. */
export function toCsv({ columns, points }: Table): string {
  const isText = (cell: Cell) => typeof cell === "string";
  const rows = [columns, ...points].map((row) => row.map((cell) => (isText(cell) ? guard(cell) : cell)));
  return `${BYTE_ORDER_MARK}${Papa.unparse(rows, { quotes: isText })}\r\n`;
}

/** Every row of the scene, with its prediction, f, α and its part in training. */
export function pointsCsv(scene: Scene, model: Model): string {
  const data = trainingData(scene);
  const names = machineNames(model, "alpha") ?? ["largest alpha"];
  const added: Cell[][] = scene.points.map(() => [...names.map(() => null), "left out"]);
  for (const row of data.heldOut.rows) added[row][names.length] = "held out";
  for (const row of data.rows) added[row] = [...names.map(() => 0), "training"];
  model.machines.forEach(({ support, coefficients }, machine) => {
    const column = names.length > 1 ? machine : 0;
    support.forEach((row, at) => {
      const cells = added[data.rows[row]];
      cells[column] = Math.max(cells[column] as number, Math.abs(coefficients[at]));
    });
  });
  const predictions = predictTable(scene, model, scene);
  return toCsv({
    columns: distinctNames([...scene.columns, ...predictions.names, ...names, "role"]),
    points: scene.points.map((row, at) => [...row, ...predictions.cells[at], ...added[at]]),
  });
}
