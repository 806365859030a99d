import type { KernelChoice } from "./scene.ts";

/** Each kernel's name on the page, its formula in TeX, and the options that it reads. */
export const KERNELS: Record<KernelChoice, { name: string; formula: string; uses: string[] }> = {
  linear: { name: "Linear", formula: String.raw`x\cdot x'`, uses: [] },
  polynomial: {
    name: "Polynomial",
    formula: String.raw`(\zeta+\gamma\,x\cdot x')^Q`,
    uses: ["gamma", "degree", "coef0"],
  },
  radial: { name: "Radial (Gaussian)", formula: String.raw`\exp(-\gamma\|x-x'\|^2)`, uses: ["gamma"] },
  sigmoid: { name: "Sigmoid", formula: String.raw`\tanh(\gamma\,x\cdot x'+\zeta)`, uses: ["gamma", "coef0"] },
  quadratic: { name: "Quadratic", formula: String.raw`1+x\cdot x'+(x\cdot x')^2`, uses: [] },
  "truncated-radial": {
    name: "Truncated Gaussian",
    formula: String.raw`e^{-\gamma(\|x\|^2+\|x'\|^2)}\textstyle\sum_{i\le Q}\frac{(2\gamma\,x\cdot x')^i}{i!}`,
    uses: ["gamma", "degree"],
  },
  custom: { name: "Your own", formula: "", uses: [] },
};
