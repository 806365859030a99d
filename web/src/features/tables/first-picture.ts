import type { Engine } from "../../engine/client.ts";
import { withAxes, withComponents } from "../../scene/edits.ts";
import { sliceRow } from "../../scene/plane.ts";
import { trainingData, trainingOptions } from "../../scene/problem.ts";
import { type Scene, taskOf } from "../../scene/scene.ts";
import { featureValue } from "../../scene/table.ts";

/** A new table's scene, on the plane that shows its model best. The test rows have no say in it. */
export async function withFirstPicture(scene: Scene, engine: Engine, signal: AbortSignal): Promise<Scene> {
  const data = trainingData(scene);
  const isCurve = taskOf(scene.options.type) === "curve";
  const numeric = data.features.filter(({ level }) => level === undefined);
  if (numeric.length <= (isCurve ? 1 : 2) || data.rows.length < 2) return scene;
  const slice = sliceRow({ ...scene, axes: [], components: undefined });
  const at = data.features.map((feature) => featureValue(feature, slice));
  const problem = { data, options: trainingOptions(scene, data) };
  const { axes, components } = await engine.run("firstPicture", { problem, at }, { signal });
  if (components) return withComponents(scene, components);
  return withAxes(scene, isCurve ? [axes[0], scene.target as string] : axes);
}
