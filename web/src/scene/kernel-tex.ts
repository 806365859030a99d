import { texOf } from "./formula-tex.ts";
import { treesOf } from "./formulas.ts";
import { KERNELS } from "./kernel-list.ts";
import type { Scene } from "./scene.ts";

/** The scene's kernel, in TeX. After a transform it is a function of z. */
export function kernelEquation(scene: Scene): string {
  const { kernel, transform } = scene.options;
  if (kernel === "custom") return ["K(u,v)", ...treesOf(scene, "formula").map(texOf)].join("=");
  const equation = `K(x,x')=${KERNELS[kernel].formula}`;
  return transform?.length ? equation.replace(/(?<![a-z])x(?![a-z])/g, "z") : equation;
}
