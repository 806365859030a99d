import type { Conditions } from "./condition-jobs.ts";

const { raw } = String;

/** How one kind of problem is written, in TeX. The ν problems appear as the C or ε problem with the same f. */
export interface Formulation {
  /** The quantity that a point's condition is about, in TeX and as plain text, and its value on the margin. */
  score: [tex: string, text: string, edge?: number];
  /** For α = 0, in between and at the bound: α's range, what follows from it, and the same in words. */
  cases: [range: string, rule: string, words: string][];
  /** What the edge at which a point begins to count is called. */
  edge: string;
  q: string;
  programme: string[];
  bias: string;
  primal: string;
  dual: string;
  /** Per point: the primal's unknowns and constraints, then the dual's. */
  sizes: [number, number, number, number];
}

const HALF = raw`\tfrac12\alpha^{\mathsf T}Q\alpha`;
const NORM = raw`\tfrac12\|w\|^2`;

const SOFT: Formulation = {
  score: [raw`y\,f(x)`, "y·f", 1],
  cases: [
    [raw`\alpha=0`, raw`yf\ge1`, "Clear of the margin, with no say in f"],
    [raw`0<\alpha<C`, "yf=1", "A support vector on the margin"],
    [raw`\alpha=C`, raw`yf\le1`, "A support vector inside or past it"],
  ],
  edge: "the margin",
  q: raw`Q_{nm}=y_n y_m K(x_n,x_m)`,
  programme: [
    raw`\min\ ${HALF}-\textstyle\sum\alpha_n`,
    raw`\textstyle\sum y_n\alpha_n=0`,
    raw`0\le\alpha_n\le C`,
  ],
  bias: raw`b=y_s-\textstyle\sum\alpha_n y_n K(x_n,x_s)`,
  primal: raw`${NORM}+C\textstyle\sum\xi_n`,
  dual: raw`\textstyle\sum\alpha_n-${HALF}`,
  sizes: [1, 2, 1, 2],
};

const HARD: Formulation = {
  ...SOFT,
  cases: [SOFT.cases[0], [raw`\alpha>0`, "yf=1", SOFT.cases[1][2]]],
  programme: SOFT.programme.with(2, raw`\alpha_n\ge0`),
  primal: NORM,
  sizes: [0, 1, 1, 1],
};

const ONE_CLASS: Formulation = {
  score: ["f(x)", "f", 0],
  cases: [
    [raw`\alpha=0`, raw`f\ge0`, "Inside, with no say in f"],
    [raw`0<\alpha<1`, "f=0", "A support vector on the boundary"],
    [raw`\alpha=1`, raw`f\le0`, "A support vector outside it"],
  ],
  edge: "the boundary",
  q: "Q_{nm}=K(x_n,x_m)",
  programme: [raw`\min\ ${HALF}`, raw`\textstyle\sum\alpha_n=\nu N`, raw`0\le\alpha_n\le1`],
  bias: raw`b=-\textstyle\sum\alpha_n K(x_n,x_s)`,
  primal: raw`${NORM}+\textstyle\sum\xi_n+\nu Nb`,
  dual: `-${HALF}`,
  sizes: [1, 2, 1, 2],
};

const TUBE = raw`\textstyle\sum(y_n\beta_n-\varepsilon|\beta_n|)`;
const REGRESSION: Formulation = {
  score: ["y-f(x)", "y − f"],
  cases: [
    [raw`\alpha=0`, raw`|y-f|\le\varepsilon`, "In the tube, with no say in f"],
    [raw`0<\alpha<C`, raw`|y-f|=\varepsilon`, "A support vector on its edge"],
    [raw`\alpha=C`, raw`|y-f|\ge\varepsilon`, "A support vector outside it"],
  ],
  edge: "the tube’s edge",
  q: ONE_CLASS.q,
  programme: [
    raw`\min\ \tfrac12\beta^{\mathsf T}Q\beta-${TUBE}`,
    raw`\textstyle\sum\beta_n=0`,
    raw`\alpha_n=|\beta_n|\le C`,
  ],
  bias: raw`b=y_s\mp\varepsilon-\textstyle\sum\beta_n K(x_n,x_s)`,
  primal: SOFT.primal,
  dual: raw`${TUBE}-${NORM}`,
  sizes: [2, 4, 2, 4],
};

export function formulationOf({ type, hard }: Conditions): Formulation {
  if (type === "one-classification") return ONE_CLASS;
  if (type.endsWith("regression")) return REGRESSION;
  return hard ? HARD : SOFT;
}
