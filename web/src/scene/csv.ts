import Papa from "papaparse";
import { guard } from "../../../wasm/src/table/guard.ts";
import type { Model } from "../../../wasm/src/types.ts";
import { appendColumns, machineNames, predictTable } from "./predictions.ts";
import { trainingData } from "./problem.ts";
import type { Cell, Scene } from "./scene.ts";
import type { Table } from "./table.ts";

/** The byte-order mark is what makes Excel read the file as UTF-8. */
export function toCsv({ columns, points }: Table): string {
  const safe = (cell: Cell) => (typeof cell === "string" ? guard(cell) : cell);
  const rows = [columns, ...points].map((row) => row.map(safe));
  return `\ufeff${Papa.unparse(rows, { quotes: (cell) => typeof cell === "string" })}\r\n`;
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
  return toCsv(appendColumns(predictTable(scene, model, scene).table, [...names, "role"], added));
}
