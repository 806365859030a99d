#pragma once

#include "kernel/points.h"
#include "solver/problem.h"
#include "solver/solution.h"

namespace svm {

/// For a classifier with a finite box: SMO on the whole kernel matrix, with no sweeps, working set or cache.
/// Setting those up takes longer than solving a machine of a few rows, and 256 classes have 32,640 machines.
/// After a fixed number of steps it gives up, with the outcome Unfinished.
Solution solveDirectly(const Points& points, Problem problem, double tolerance);

}  // namespace svm
