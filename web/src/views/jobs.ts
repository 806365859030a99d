import type { Session } from "../engine/session.ts";
import { conditions, dualProblem, sumAt } from "./jobs/conditions.ts";
import { relief } from "./jobs/relief.ts";
import { endSteps, stepTowards } from "./jobs/stepping.ts";
import { expansion, polynomialEffort, truncated } from "./jobs/transform.ts";
import { scoreGrid, variant } from "./jobs/variants.ts";

export const VIEW_JOBS = {
  conditions: (session: Session, machine: number) => conditions(session, machine),
  dualProblem,
  sumAt,
  expansion,
  polynomialEffort,
  truncated,
  relief,
  stepTowards,
  endSteps,
  variant,
  scoreGrid,
};
