import type { Session } from "../../engine/session.ts";
import { expansion, polynomialEffort, truncated } from "./kernel-trick/transform-jobs.ts";
import { conditions, dualProblem, sumAt } from "./parts/condition-jobs.ts";
import { scoreGrid, variant } from "./parts/variant-jobs.ts";
import { endSteps, stepTowards } from "./solver/stepping-jobs.ts";
import { relief } from "./surface/relief-job.ts";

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

declare module "../../engine/jobs.ts" {
  interface Jobs extends Readonly<typeof VIEW_JOBS> {}
}
