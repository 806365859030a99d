import type { ViewName } from "../../scene/controls.ts";
import { compare } from "./compare/compare.ts";
import { dual } from "./dual/dual.ts";
import { inspect } from "./inspect/inspect.ts";
import { kernel } from "./kernel/kernel.ts";
import { kernelTrick } from "./kernel-trick/kernel-trick.ts";
import { loss } from "./loss/loss.ts";
import { margin } from "./margin/margin.ts";
import { solver } from "./solver/solver.ts";
import { surface } from "./surface/surface.ts";
import { test } from "./test/test-view.ts";
import { tune } from "./tune/tune.ts";
import type { View } from "./view.ts";

export const VIEWS: Record<ViewName, View> = {
  margin,
  inspect,
  surface,
  loss,
  dual,
  "kernel-trick": kernelTrick,
  kernel,
  solver,
  test,
  compare,
  tune,
};
