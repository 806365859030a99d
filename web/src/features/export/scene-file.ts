import { type Scene, toJSON } from "../../scene/scene.ts";

/** A scene as a file to open again, with one point a line. */
export function sceneFile(scene: Scene): string {
  const { points = [], ...rest } = toJSON(scene);
  const fields = Object.entries(rest).flatMap(([key, value]) =>
    value === undefined ? [] : `  "${key}": ${JSON.stringify(value)},\n`,
  );
  const rows = points.map((row) => `\n    ${JSON.stringify(row)}`);
  return `{\n${fields.join("")}  "points": [${rows.join()}\n  ]\n}\n`;
}
