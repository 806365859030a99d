import type { Session } from "../../engine/session.ts";
import { boundaryEquation, zSpace } from "./boundary/boundary-jobs.ts";
import { variant } from "./compare/variant-job.ts";
import { kernelMatrix, kernelShade } from "./kernel/matrix-jobs.ts";
import { expansion, polynomialEffort, truncated } from "./kernel-trick/transform-jobs.ts";
import { logisticBoundary, losses } from "./loss/loss-jobs.ts";
import { lineContest, lineTrial } from "./margin/line-jobs.ts";
import { conditions, dualProblem, sumAt } from "./parts/condition-jobs.ts";
import { endSteps, stepTowards } from "./solver/stepping-jobs.ts";
import { relief } from "./surface/relief-job.ts";
import { bayesBoundary, bayesError, testFolds, testSample, thresholdLine } from "./test/test-jobs.ts";
import { scoreCell } from "./tune/score-job.ts";

export const VIEW_JOBS = {
  conditions: (session: Session, machine: number) => conditions(session, machine),
  ...{ dualProblem, sumAt },
  ...{ lineContest, lineTrial },
  ...{ losses, logisticBoundary },
  ...{ expansion, polynomialEffort, truncated },
  ...{ stepTowards, endSteps },
  ...{ testSample, testFolds, thresholdLine, bayesError, bayesBoundary },
  ...{ kernelMatrix, kernelShade },
  ...{ boundaryEquation, zSpace },
  relief,
  variant,
  scoreCell,
};

declare module "../../engine/jobs.ts" {
  interface Jobs extends Readonly<typeof VIEW_JOBS> {}
}
